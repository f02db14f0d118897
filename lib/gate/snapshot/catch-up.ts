import { sql } from "drizzle-orm";
import { breathe, type Db, oneRow } from "@/db/connection";
import { chunks } from "@/db/unnest";
import type { GateVersion } from "@/lib/core/gate/gate";
import type { ScoreBoard } from "@/lib/runs/score-board";
import type { SearchDocument } from "@/lib/search/document";
import { prefixDocument } from "@/lib/search/name-prefixes";
import { readDocuments } from "@/lib/search/read-documents";
import { type SearchIndex, updateIndex } from "@/lib/search/search-index";
import { SEGMENT_SIZE } from "@/lib/search/segment";
import { readSkills, type SkillRow } from "./read-skills";
import type { KnownSkill } from "./snapshot";

const SKILLS_PER_READ = 1024;

export interface Scores {
  board?: ScoreBoard;
}

export interface Catalog {
  /** The `skills` revision that it covers. */
  revision: number;
  skills: readonly (KnownSkill | undefined)[];
  index: SearchIndex;
  /** Of the ids of all listed skills, log-only ones too. */
  names: SearchIndex;
}

/** Reads its results from the latest scores, which change far more often than the catalog does. */
class ScoredSkill implements KnownSkill {
  readonly key: number;
  readonly id: string;
  readonly agentGenerated: boolean;
  readonly hurts: boolean;
  readonly versions: GateVersion[];

  constructor(
    row: SkillRow,
    private readonly scores: Scores,
  ) {
    this.key = row.key;
    this.id = row.id;
    this.agentGenerated = row.agentGenerated;
    this.hurts = row.hurts;
    this.versions = row.versions;
  }

  get runs(): number {
    return this.scores.board?.runs(this.key) ?? 0;
  }

  get passes(): number {
    return this.runs && (this.scores.board?.totals(this.key).passes ?? 0);
  }

  get executionScore(): number | null {
    return this.scores.board?.score(this.key) ?? null;
  }
}

/** Rereads the skills that changed. One that changes again meanwhile has a later revision, and is reread next time. */
export async function catchUp(db: Db, known: Catalog, revision: number, scores: Scores): Promise<Catalog> {
  const { ids } = await oneRow<{ ids: string }>(
    db,
    sql`select coalesce(json_agg(id order by id), '[]')::text as ids from skills where revision > ${known.revision}`,
  );
  const skills = [...known.skills];
  let { index, names } = known;
  for (const segment of bySegment(JSON.parse(ids))) {
    const texts: [number, SearchDocument | null][] = [];
    const prefixes: [number, SearchDocument | null][] = [];
    for (const keys of chunks(segment, SKILLS_PER_READ)) {
      const shown = new Map((await readSkills(db, keys)).map((row) => [row.key, row]));
      const rewritten: number[] = [];
      for (const key of keys) {
        const [before, row] = [skills[key], shown.get(key)];
        while (skills.length <= key) skills.push(undefined);
        skills[key] = row?.versions.length ? new ScoredSkill(row, scores) : undefined;
        if (!row || row.id !== before?.id) prefixes.push([key, row ? prefixDocument(row.id) : null]);
        // A new rating or approval leaves the index, and so every remembered search, as it is.
        if (before?.id !== skills[key]?.id || before?.versions[0]?.id !== row?.versions[0]?.id) rewritten.push(key);
      }
      const documents = await readDocuments(
        db,
        rewritten.filter((key) => skills[key]),
      );
      for (const key of rewritten) texts.push([key, documents.get(key) ?? null]);
      await breathe();
    }
    index = updateIndex(index, texts);
    names = updateIndex(names, prefixes);
  }
  return { revision, skills, index, names };
}

/** So that each segment is built once, and only one segment's documents are in memory at a time. */
function bySegment(keys: number[]): number[][] {
  const segments: number[][] = [];
  for (const key of keys) {
    const position = Math.floor(key / SEGMENT_SIZE);
    if (!segments[position]?.push(key)) segments[position] = [key];
  }
  return segments.filter(Boolean);
}
