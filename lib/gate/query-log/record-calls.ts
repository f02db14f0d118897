import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { unnest } from "@/db/unnest";
import type { Day } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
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

/** One statement, so that the counts and the text cannot disagree. */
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
      select ${deploymentId}, day, outcome, count(*) from given group by day, outcome
      on conflict (deployment_id, day, outcome) do update set calls = daily_outcomes.calls + excluded.calls)
    insert into past_queries (deployment_id, digest, query, candidates, calls, last_day, last_outcome)
    select ${deploymentId}, digest, min(query), min(candidates), count(*), max(day), (array_agg(outcome order by day desc))[1]
    from given where (select retention_days from deployments where id = ${deploymentId}) > 0 group by digest
    on conflict (deployment_id, digest) do update set calls = past_queries.calls + excluded.calls,
      last_day = greatest(past_queries.last_day, excluded.last_day), last_outcome = excluded.last_outcome`);
}
