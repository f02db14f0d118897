import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { SYSTEM } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { TOKENS } from "@/lib/runs/run";
import { atWithinWindow } from "@/lib/runs/totals-sql";
import { ms, percentile, type Result, timed } from "./measure";
import { newRuns } from "./runs-database";

type Score = { id: number; score: number };

function fromRawRows(): SQL {
  const counted = sql`from executions where trusted and success is not null and ${atWithinWindow(today())}`;
  return sql`
    with global as (select percentile_disc(0.9) within group (order by ${TOKENS}) as p90 ${counted}),
    totals as (select skill_id, avg(success::int) as success, avg(rating) as rating, avg(${TOKENS}) as tokens ${counted} group by 1)
    select skill_id as id, round(round(50 * success + 30 * coalesce((rating - 1) / 4, 0.5)
      + 20 * coalesce(1 - case when tokens > p90 then 1 else tokens / p90 end, 0.5), 11))::int as score
    from totals, global order by 1`;
}

export async function rescoring(db: Db, slugs: string[], runs: number): Promise<Result> {
  const random = seededRandom(2);
  const times: number[] = [];
  for (let round = 0; round < 7; round++) {
    await ingestRecords(db, SYSTEM, newRuns(random, slugs, `new-${Date.now()}`, 10_000));
    times.push(await timed(() => aggregateScores(db)));
  }
  let recomputed: Score[] = [];
  const baseline = await timed(async () => {
    recomputed = await rows<Score>(db, fromRawRows());
  });
  const stored = await rows<Score>(
    db,
    sql`select skill_id as id, execution_score as score from scores where runs > 0 order by 1`,
  );
  if (JSON.stringify(stored) !== JSON.stringify(recomputed))
    throw new Error("The stored scores differ from the raw rows'.");
  const median = percentile(times, 0.5);
  return {
    job: `exact scores after 10,000 new runs, on ${formatNumber(runs)}`,
    baseline: "one SQL recomputation from the raw rows",
    ratio: baseline / median,
    detail: `median ${ms(median)} against ${ms(baseline)}; all ${formatNumber(stored.length)} scores equal`,
  };
}
