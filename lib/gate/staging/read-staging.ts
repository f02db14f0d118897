import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { DEFAULT_POLICY, type Policy } from "@/lib/core/gate/policy";
import type { RunningRollout, Staging } from "@/lib/core/gate/staging";

export interface Staged {
  id: number;
  name: string;
  policy: Policy;
  revision: number;
  stagingRevision: number;
  staging: Staging;
}

type Row = Omit<Staged, "policy" | "staging"> & { parts: string };
type Parts = [policy: Policy, proven: number[] | null, rolledBack: number[] | null, running: RunningRollout[] | null];

/** In one statement, so that the parts belong together. Null for a deployment that has been deleted. */
export async function readStaging(db: Db, deploymentId: number): Promise<Staged | null> {
  const [row] = await rows<Row>(
    db,
    sql`select id, name, revision, staging_revision as "stagingRevision", json_build_array(policy,
          (select json_agg(version_id) from proven_versions where deployment_id = d.id),
          (select json_agg(version_id) from rollouts where deployment_id = d.id and state = 'rolled_back' and released_at is null),
          (select json_agg(json_build_object('id', id, 'versionId', version_id, 'againstId', against_id, 'share', share) order by id)
           from rollouts where deployment_id = d.id and state = 'running'))::text as parts
        from deployments d where id = ${deploymentId}`,
  );
  if (!row) return null;
  const { parts, ...deployment } = row;
  const [policy, proven, rolledBack, running] = JSON.parse(parts) as Parts;
  return {
    ...deployment,
    policy: { ...DEFAULT_POLICY, ...policy },
    staging: {
      edition: `${row.id} ${row.stagingRevision}`,
      proven: new Set(proven),
      rolledBack: new Set(rolledBack),
      running: new Map(running?.map((rollout) => [rollout.againstId, rollout])),
    },
  };
}
