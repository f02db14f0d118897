import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { FIRST_PAGE, type ListPage, type ListQuery, pageOf } from "@/lib/common/list";
import { type Gate, servedVersion } from "@/lib/core/gate/gate";
import { RULE_LABELS } from "@/lib/core/gate/words";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import { mostRun, type RecentRuns, type SkillStanding, standingOf } from "../snapshot/skill-standing";
import type { KnownSkill, Snapshot } from "../snapshot/snapshot";
import type { Comparison } from "./comparison";

export type Mover = SkillStanding & RecentRuns & { version: string };

export type Lopsided = { id: string; dimension: Dimension; rating: number };

export interface Details {
  /** The most run of those that would leave or enter, each with the version that is or would be served. */
  leavingSkills: Mover[];
  enteringSkills: Mover[];
  /** The last 30 days' runs of all that would leave. Natively installed skills make no queries. */
  leavingRuns: number;
  /** Admitted skills whose good composite hides one very low dimension. */
  lopsided: { count: number; examples: Lopsided[] };
}

const LISTED = 50;
const VERY_LOW = 300;

/** One page of skills, the most run first, each with how `standing` says that it stands. `runs` and `running` cover every page. */
export async function moversPage(
  db: Db,
  skills: KnownSkill[],
  standing: (skill: KnownSkill) => SkillStanding,
  { q, offset, limit = skills.length }: ListQuery,
): Promise<ListPage<Mover> & { runs: number; running: number }> {
  const found = pageOf(skills, { q, offset: 0 }, (skill) => {
    const { hold } = standing(skill);
    return hold ? `${skill.id} ${RULE_LABELS[hold.rule]} ${hold.message}` : skill.id;
  });
  const { top, ...counts } = await mostRun(db, found.rows, offset + limit);
  const shown = top.slice(offset).map(({ skill, ...recent }) => ({ ...standing(skill), ...recent }));
  return { ...counts, total: found.total, rows: await withDigests(db, shown) };
}

/** Those that would leave or enter, each with the version that is or would be served. */
export function movers(
  db: Db,
  live: Gate,
  comparison: Comparison,
  way: "leaving" | "entering",
  query: ListQuery,
): ReturnType<typeof moversPage> {
  const { proposed } = comparison;
  const serving = way === "leaving" ? live : proposed;
  return moversPage(db, comparison[way], (skill) => standingOf(proposed, skill, servedVersion(serving, skill)), query);
}

export async function previewDetails(
  db: Db,
  snapshot: Snapshot,
  live: Gate,
  comparison: Comparison,
  limit = LISTED,
): Promise<Details> {
  const leaving = await movers(db, live, comparison, "leaving", { ...FIRST_PAGE, limit });
  const entering = await movers(db, live, comparison, "entering", { ...FIRST_PAGE, limit });
  const uneven = lopsided(snapshot, comparison);
  return {
    leavingSkills: leaving.rows,
    enteringSkills: entering.rows,
    leavingRuns: leaving.runs,
    lopsided: { count: uneven.length, examples: uneven.slice(0, limit) },
  };
}

export async function withDigests<Row extends { versionId: number }>(
  db: Db,
  list: Row[],
): Promise<(Row & { version: string })[]> {
  if (list.length === 0) return [];
  const { id, digest } = skillVersions;
  const found = await db
    .select({ id, digest })
    .from(skillVersions)
    .where(
      isAny(
        id,
        list.map((row) => row.versionId),
      ),
    );
  const digests = new Map(found.map((version) => [version.id, version.digest]));
  return list.map((row) => ({ ...row, version: digests.get(row.versionId) ?? "" }));
}

export function lopsided({ skills }: Snapshot, { proposed, ceilings }: Comparison): Lopsided[] {
  const found: Lopsided[] = [];
  for (const skill of skills) {
    if (!skill || (ceilings[skill.key] as number) < proposed.threshold) continue;
    const ratings = (skill.versions.length === 1 ? skill.versions[0] : servedVersion(proposed, skill))?.ratings;
    const dimension = ratings && DIMENSIONS.find((name) => ratings[name] < VERY_LOW);
    if (dimension) found.push({ id: skill.id, dimension, rating: ratings[dimension] / 1000 });
  }
  return found.sort(
    (a, b) => Number(b.dimension === "safety") - Number(a.dimension === "safety") || a.rating - b.rating,
  );
}
