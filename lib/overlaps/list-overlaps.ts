import { type SQL, sql } from "drizzle-orm";
import { type Db, inSnapshot, oneRow, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { compareCodePoints } from "@/lib/common/text";
import { describeSkills } from "@/lib/leaderboard/describe-skills";
import type { Skill } from "@/lib/leaderboard/schemas";
import { scoreBoard } from "@/lib/runs/score-board";
import { readTexts } from "@/lib/search/make-documents";
import { IS_SHOWN } from "@/lib/skills/skill";
import { slugsOf } from "@/lib/skills/slugs";
import type { Pair } from "./likeness/finder";
import type { OverlapKind, Wording } from "./likeness/measure";
import { compareLines, sharedWords } from "./likeness/shared-text";
import { LACKS_SKETCH, OVERLAPS_TOPIC } from "./refresh";
import type { OverlapQuery, Overlaps } from "./schemas";

interface Standing extends Record<OverlapKind | "all", Pair[]> {
  pending: number;
}

const standings = revisionCache<Standing>("overlap-pairs", { topics: ["skills", OVERLAPS_TOPIC] });

/** The pairs that hold now, in order. They are kept in memory, so that any page of them costs the same. */
export function standing(db: Db): Promise<Standing> {
  const isCurrent = (side: string): SQL =>
    sql`exists (select from skills where id = ${sql.raw(`${side}_id`)} and ${IS_SHOWN}
      and latest_version_id = ${sql.raw(`${side}_version_id`)})`;
  const load = async (tx: Db): Promise<Standing> => {
    const all = await rows<Pair>(
      tx,
      sql`select first_id as first, second_id as second, kind, similarity from overlap_pairs
          where ${isCurrent("first")} and ${isCurrent("second")} order by similarity desc, kind, first_id, second_id`,
    );
    const { pending } = await oneRow<{ pending: number }>(
      tx,
      sql`select (select count(*) from skills where ${LACKS_SKETCH})
            + (select count(*) from overlap_sketches where not compared) as pending`,
    );
    const of = (wanted: OverlapKind): Pair[] => all.filter(({ kind }) => kind === wanted);
    return { all, copy: of("copy"), trigger: of("trigger"), pending };
  };
  return standings(db, { load: () => inSnapshot(db, load) });
}

interface Page {
  known: Standing;
  total: number;
  pairs: Pair[];
}

async function pageOf(db: Db, actor: Actor, { kind, limit, offset }: OverlapQuery): Promise<Page> {
  permit(actor, "read");
  const known = await standing(db);
  const wanted = known[kind ?? "all"];
  return { known, total: wanted.length, pairs: wanted.slice(offset, offset + limit) };
}

function skillsIn(pairs: Pair[]): number[] {
  return [...new Set(pairs.flatMap(({ first, second }) => [first, second]))];
}

export async function listOverlaps(db: Db, actor: Actor, query: OverlapQuery): Promise<Overlaps> {
  const { known, total, pairs } = await pageOf(db, actor, query);
  const slugOf = await slugsOf(db, skillsIn(pairs));
  return {
    total,
    pending: known.pending,
    pairs: pairs.map(({ first, second, kind, similarity }) => ({
      skills: [slugOf(first), slugOf(second)].sort(compareCodePoints) as [string, string],
      kind,
      similarity,
    })),
  };
}

export interface OverlapEvidence extends Pick<Pair, "kind" | "similarity"> {
  /** The more used comes first. */
  skills: [Skill, Skill];
  /** Of a copy, the lines in both; of a trigger, the words in both descriptions. */
  shared: string[];
  /** Of a copy, the lines that each has alone. */
  own: [string[], string[]];
}

interface Side {
  skill: Skill;
  text: Wording;
}

export interface OverlapView extends Omit<Overlaps, "pairs"> {
  counts: Record<OverlapKind, number>;
  pairs: OverlapEvidence[];
}

/** Pairs with their shared text, use and scores. */
export async function describePairs(db: Db, pairs: Pair[]): Promise<OverlapEvidence[]> {
  const ids = skillsIn(pairs);
  const described = await describeSkills(db, ids, await scoreBoard(db));
  const texts = new Map((await readTexts(db, ids)).map((text) => [text.id, text]));
  const sideOf = (id: number): Side => ({
    skill: described[ids.indexOf(id)] as Skill,
    text: texts.get(id) ?? { description: "", body: "" },
  });
  return pairs.map(({ first, second, kind, similarity }) => {
    const [a, b] = [sideOf(first), sideOf(second)].sort((x, y) => y.skill.uses - x.skill.uses) as [Side, Side];
    const text: Pick<OverlapEvidence, "shared" | "own"> =
      kind === "copy" ? compareLines(a.text, b.text) : { shared: sharedWords(a.text, b.text), own: [[], []] };
    return { kind, similarity, skills: [a.skill, b.skill], ...text };
  });
}

export async function viewOverlaps(db: Db, actor: Actor, query: OverlapQuery): Promise<OverlapView> {
  const { known, total, pairs } = await pageOf(db, actor, query);
  return {
    total,
    pending: known.pending,
    counts: { copy: known.copy.length, trigger: known.trigger.length },
    pairs: await describePairs(db, pairs),
  };
}
