import { type SQL, sql } from "drizzle-orm";
import { arrayOf } from "@/db/unnest";
import { shortDigest } from "@/lib/catalog/versions";
import { isDrawnSql } from "@/lib/gate/staging/draw";
import type { Rollout } from "@/lib/gate/staging/find-rollouts";
import { DECIDER, TOKENS } from "@/lib/runs/run";

/** Two versions of one skill, as runs name them. */
export type Pair = Pick<Rollout, "skillId" | "version" | "against">;

/** A digest may be given as the pages show it. */
const spellings = (version: string): SQL =>
  arrayOf("text", /^[0-9a-f]{64}$/.test(version) ? [version, shortDigest(version)] : [version]);

function trustedRuns({ skillId, version, against }: Pair, where: SQL, assigned: SQL): SQL {
  return sql`select version = any(${spellings(version)}) as is_new, ${assigned} as assigned,
      at::date - date '1970-01-01' as day, nullif(machine, '') as machine,
      id as run, key_id, success, rating, ${TOKENS} as tokens,
      model, agent, coalesce(source, 'agent') as source, ${DECIDER} as decided_by
    from executions where skill_id = ${skillId} and trusted and version = any(${spellings(version)} || ${spellings(against)}) and ${where}`;
}

/** Every trusted run of either version. */
export function allRuns(pair: Pair): SQL {
  return sql`select *, true as counts from (${trustedRuns(pair, sql`true`, sql`true`)}) runs`;
}

/** The runs made during a rollout. `counts` is false for one on the other version, and null where none was assigned. */
export function assignedRuns(rollout: Rollout): SQL {
  const { deploymentId, deployment, formerNames, startedAt, closedAt, isForMachines } = rollout;
  const isNamed = sql`lower(deployment) = any(${arrayOf("text", [deployment, ...formerNames])})`;
  // Null where neither the run nor its machine says.
  const isHere = sql`coalesce(${isNamed}, (select deployment_id = ${deploymentId} from machines where machines.id = machine))`;
  const where = sql`at between ${startedAt.toISOString()}::timestamptz and ${closedAt?.toISOString() ?? "infinity"}::text::timestamptz
    and source is distinct from 'sandbox' and ${isHere} is not false and (${isForMachines} or coalesce(machine, '') = '')`;
  const assigned = sql`${isHere} and (machine <> '' or source = 'mcp' and id like 'mcp-%')`;
  return sql`select *, case when assigned then is_new = ${isDrawnSql(rollout)} end as counts
    from (${trustedRuns(rollout, where, assigned)}) runs`;
}
