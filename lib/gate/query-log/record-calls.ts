import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { together } from "@/db/together";
import { unnest } from "@/db/unnest";
import type { Day } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
import { groupBy } from "@/lib/common/group-by";
import type { Outcome } from "@/lib/core/gate/rank";

export interface PastQuery {
  /** With its secrets masked. */
  query: string;
  /** See `past_queries.candidates`. */
  candidates: string | null;
}

export interface Call extends PastQuery {
  day: Day;
  outcome: Outcome;
}

export function queryDigest({ query, candidates }: PastQuery): string {
  return sha256(`${candidates}\n${query}`, "base64url").slice(0, 16);
}

/** Release 0.1.0 kept only a total and the last outcome, so its calls stand on the last day with that outcome. */
export const MISSED_BY_DAY = sql<Record<string, number>>`coalesce(past_queries.missed_by_day,
  case when past_queries.last_outcome = 'ok' then '{}' else jsonb_build_object(past_queries.last_day, past_queries.calls) end)`;

/** One statement, so that the counts and the text cannot disagree. Rows are locked in one order by all processes. */
export async function recordCalls(db: Db, deploymentId: number, calls: Call[]): Promise<void> {
  const given = unnest(calls, {
    digest: ["text", queryDigest],
    query: ["text", (call) => call.query],
    candidates: ["text", (call) => call.candidates],
    day: ["int", (call) => call.day],
    outcome: ["text", (call) => call.outcome],
  });
  await db.execute(sql`
    with given as (select * from ${given}),
    counted as (
      insert into daily_outcomes (deployment_id, day, outcome, calls)
      select ${deploymentId}, day, outcome, count(*) from given group by day, outcome order by day, outcome
      on conflict (deployment_id, day, outcome) do update set calls = daily_outcomes.calls + excluded.calls)
    insert into past_queries (deployment_id, digest, query, candidates, calls, missed_by_day, last_day, last_outcome)
    select ${deploymentId}, digest, min(query), min(candidates), count(*),
      coalesce(jsonb_object_agg(day, missed) filter (where missed > 0), '{}'), max(day), (array_agg(outcome order by day desc))[1]
    from (select *, count(*) filter (where outcome <> 'ok') over (partition by digest, day) as missed from given) given
    where (select retention_days from deployments where id = ${deploymentId}) > 0 group by digest order by digest
    on conflict (deployment_id, digest) do update set calls = past_queries.calls + excluded.calls,
      missed_by_day = ${MISSED_BY_DAY} || coalesce((
        select jsonb_object_agg(key, value::bigint + coalesce((${MISSED_BY_DAY} ->> key)::bigint, 0))
        from jsonb_each_text(excluded.missed_by_day)), '{}'),
      last_day = greatest(past_queries.last_day, excluded.last_day), last_outcome = excluded.last_outcome`);
}

/** Gives each caller its own deployment's failure, if any. */
const recordTogether = together("calls", async (db, made: { deploymentId: number; call: Call }[]) => {
  const failures = new Map<number, unknown>();
  for (const [id, own] of groupBy(made, ({ deploymentId }) => deploymentId)) {
    const calls = own.map(({ call }) => call);
    await recordCalls(db, id, calls).catch((error: unknown) => failures.set(id, error));
  }
  return made.map(({ deploymentId }) => failures.get(deploymentId));
});

/** A live call. All of a deployment's calls add to the same few rows, so those that come together share a statement. */
export async function recordCall(db: Db, deploymentId: number, call: Call): Promise<void> {
  const failure = await recordTogether(db, { deploymentId, call });
  if (failure) throw failure;
}
