import { desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { deployments } from "@/db/schema/gate";
import { rollouts } from "@/db/schema/rollouts";
import { skills } from "@/db/schema/skills";

export type Rollout = typeof rollouts.$inferSelect & {
  deployment: string;
  formerNames: string[];
  skillId: number;
  skill: string;
  /** Digests. */
  version: string;
  against: string;
  /** False where only one of the two has files, so that no machine could try both. */
  isForMachines: boolean;
  /** The newest rollout of the same version in the same deployment, unless this is it. */
  laterRollout: number | null;
};

const proven = alias(skillVersions, "proven");

/** The newest first. `where` may speak of `rollouts` and `skills`. */
export function findRollouts(db: Db, where: SQL | undefined): Promise<Rollout[]> {
  return db
    .select({
      ...getTableColumns(rollouts),
      deployment: deployments.name,
      formerNames: deployments.formerNames,
      skillId: skillVersions.skillId,
      skill: skills.slug,
      version: skillVersions.digest,
      against: proven.digest,
      isForMachines: sql<boolean>`${skillVersions.hasFiles} = ${proven.hasFiles}`,
      laterRollout: sql<number | null>`(select max(later.id) from rollouts later where later.id > ${rollouts.id}
        and later.version_id = ${rollouts.versionId} and later.deployment_id = ${rollouts.deploymentId})`,
    })
    .from(rollouts)
    .innerJoin(deployments, eq(deployments.id, rollouts.deploymentId))
    .innerJoin(skillVersions, eq(skillVersions.id, rollouts.versionId))
    .innerJoin(proven, eq(proven.id, rollouts.againstId))
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(where)
    .orderBy(desc(rollouts.id));
}

export function rolloutPath({ deployment, id }: Pick<Rollout, "deployment" | "id">): string {
  return `/deployments/${deployment}/rollouts/${id}`;
}
