import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import type { Known } from "@/db/revision-cache";
import { chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import type { SearchDocument } from "@/lib/search/document";
import { prefixDocument } from "@/lib/search/name-prefixes";
import { readDocuments } from "@/lib/search/read-documents";
import { EMPTY_INDEX, type SearchIndex, updateIndex } from "@/lib/search/search-index";
import { SEGMENT_SIZE } from "@/lib/search/segment";
import { readSkills, type SkillRow } from "./read-skills";
import { type KnownSkill, type Memos, noMemos } from "./snapshot";

const SKILLS_PER_READ = 1024;

export interface Catalog {
  /** Without their runs, which change far more often than the catalog does. */
  skills: readonly (KnownSkill | undefined)[];
  index: SearchIndex;
  /** Of the ids of all listed skills, log-only ones too. */
  names: SearchIndex;
  memos: Memos;
}

function withoutResults({ key, id, agentGenerated, hurts, versions }: SkillRow): KnownSkill {
  return { key, id, agentGenerated, hurts, versions, runs: 0, passes: 0, executionScore: null };
}

/** Rereads the skills that changed. One that changes again meanwhile has a later revision, and is reread next time. */
export async function catchUp(db: Db, known: Known<Catalog> | undefined): Promise<Catalog> {
  const { ids } = await oneRow<{ ids: string }>(
    db,
    sql`select coalesce(json_agg(id order by id), '[]')::text as ids from skills where revision > ${known?.revision ?? -1}`,
  );
  const skills = [...(known?.value.skills ?? [])];
  let { index, names } = known?.value ?? { index: EMPTY_INDEX, names: EMPTY_INDEX };
  for (const segment of bySegment(JSON.parse(ids))) {
    const texts: [number, SearchDocument | null][] = [];
    const prefixes: [number, SearchDocument | null][] = [];
    for (const keys of chunks(segment, SKILLS_PER_READ)) {
      const shown = new Map((await readSkills(db, keys)).map((row) => [row.key, row]));
      const rewritten: number[] = [];
      for (const key of keys) {
        const [before, row] = [skills[key], shown.get(key)];
        while (skills.length <= key) skills.push(undefined);
        skills[key] = row?.versions.length ? withoutResults(row) : undefined;
        if (!row || row.id !== before?.id) prefixes.push([key, row ? prefixDocument(row.id) : null]);
        // A new rating or approval leaves the index, and so every remembered search, as it is.
        if (before?.id !== skills[key]?.id || before?.versions[0]?.id !== row?.versions[0]?.id) rewritten.push(key);
      }
      const documents = await readDocuments(
        db,
        rewritten.filter((key) => skills[key]),
      );
      for (const key of rewritten) texts.push([key, documents.get(key) ?? null]);
      await giveWay();
    }
    index = updateIndex(index, texts);
    names = updateIndex(names, prefixes);
  }
  return { skills, index, names, memos: noMemos() };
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
