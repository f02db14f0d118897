import { type SQL, sql } from "drizzle-orm";
import { arrayOf } from "@/db/unnest";
import { isDrawnSql } from "@/lib/gate/staging/draw";
import type { Rollout } from "@/lib/gate/staging/find-rollouts";
import { DECIDER, TOKENS } from "@/lib/runs/run";

/** Two versions of one skill, as runs name them. */
export type Pair = Pick<Rollout, "skillId" | "version" | "against">;

function trustedRuns({ skillId, version, against }: Pair, where: SQL): SQL {
  return sql`select version = ${version} as is_new, at::date - date '1970-01-01' as day, nullif(machine, '') as machine,
      id as run, key_id, success, rating, ${TOKENS} as tokens,
      model, agent, coalesce(source, 'agent') as source, ${DECIDER} as decided_by
    from executions where skill_id = ${skillId} and trusted and version in (${version}, ${against}) and ${where}`;
}

/** Every trusted run of either version. */
export function allRuns(pair: Pair): SQL {
  return sql`select *, true as counts from (${trustedRuns(pair, sql`true`)}) runs`;
}

/** The runs that a rollout gave a version to. Those that used the other one have `counts` false. */
export function assignedRuns(rollout: Rollout): SQL {
  const { deploymentId, deployment, formerNames, startedAt, closedAt, isForMachines } = rollout;
  const isHere = sql`lower(deployment) = any(${arrayOf("text", [deployment, ...formerNames])})`;
  const follows = sql`machine in (select id from machines where deployment_id = ${deploymentId})`;
  const where = sql`at between ${startedAt.toISOString()}::timestamptz and ${closedAt?.toISOString() ?? "infinity"}::text::timestamptz
    and case when machine <> '' then ${isForMachines} and coalesce(${isHere}, ${follows})
      else source = 'mcp' and id like 'mcp-%' and ${isHere} end`;
  return sql`select *, is_new = ${isDrawnSql(rollout)} as counts from (${trustedRuns(rollout, where)}) runs`;
}
