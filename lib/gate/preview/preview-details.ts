import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { type Gate, servedVersion } from "@/lib/core/gate/gate";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import { mostRun, type RecentRuns, type SkillStanding, standingOf } from "../snapshot/skill-standing";
import type { KnownSkill, Snapshot } from "../snapshot/snapshot";
import type { Comparison } from "./comparison";

export type Mover = SkillStanding & RecentRuns & { version: string };

export interface Details {
  /** The most run of those that would leave or enter, each with the version that is or would be served. */
  leavingSkills: Mover[];
  enteringSkills: Mover[];
  /** The last 30 days' runs of all that would leave. Natively installed skills make no queries. */
  leavingRuns: number;
  /** Admitted skills whose good composite hides one very low dimension. */
  lopsided: { count: number; examples: { id: string; dimension: Dimension; rating: number }[] };
}

const LISTED = 50;
const VERY_LOW = 300;

export async function previewDetails(db: Db, snapshot: Snapshot, live: Gate, comparison: Comparison): Promise<Details> {
  const { proposed } = comparison;
  const movers = async (skills: KnownSkill[], serving: Gate): Promise<{ runs: number; movers: Mover[] }> => {
    const { runs, top } = await mostRun(db, skills, LISTED);
    const standings = top.map(({ skill, ...recent }) => ({
      ...standingOf(proposed, skill, servedVersion(serving, skill)),
      ...recent,
    }));
    return { runs, movers: await withDigests(db, standings) };
  };
  const leaving = await movers(comparison.leaving, live);
  const entering = await movers(comparison.entering, proposed);
  return {
    leavingSkills: leaving.movers,
    enteringSkills: entering.movers,
    leavingRuns: leaving.runs,
    lopsided: lopsided(snapshot, comparison),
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

function lopsided({ skills }: Snapshot, { proposed, ceilings }: Comparison): Details["lopsided"] {
  const found: Details["lopsided"]["examples"] = [];
  for (const skill of skills) {
    if (!skill || (ceilings[skill.key] as number) < proposed.threshold) continue;
    const ratings = (skill.versions.length === 1 ? skill.versions[0] : servedVersion(proposed, skill))?.ratings;
    const dimension = ratings && DIMENSIONS.find((name) => ratings[name] < VERY_LOW);
    if (dimension) found.push({ id: skill.id, dimension, rating: ratings[dimension] / 1000 });
  }
  found.sort((a, b) => Number(b.dimension === "safety") - Number(a.dimension === "safety") || a.rating - b.rating);
  return { count: found.length, examples: found.slice(0, 5) };
}
