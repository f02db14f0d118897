import { sql } from "drizzle-orm";
import pLimit from "p-limit";
import { type Db, isEmbedded, memoryOf, oneRow, rows } from "@/db/connection";
import { type Day, today, WINDOW_DAYS } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import type { Change } from "../changes";
import { storeP90 } from "../global-p90";
import { fold } from "./fold";
import { writeRollups } from "./write-rollups";
import { replaceScores, updateScores } from "./write-scores";

/** About 20,000 changes, or 4,000 on the embedded database, where every request waits out a step. */
const charactersPerStep = (db: Db): number => (isEmbedded(db) ? 300_000 : 1_500_000);
const ROWS_PER_STEP = 5000;

/** One aggregator at a time. A table lock, since it alone can be taken before the snapshot is. */
export function asAggregator<T>(db: Db, work: (tx: Db) => Promise<T>): Promise<T> {
  return db.transaction(
    async (tx) => {
      await tx.execute(sql`lock table score_window in exclusive mode`);
      return work(tx);
    },
    { isolationLevel: "repeatable read" },
  );
}

export async function scoredDay(db: Db): Promise<Day | null> {
  return (await rows<{ day: Day }>(db, sql`select day from score_window`))[0]?.day ?? null;
}

async function markScored(tx: Db, day: Day, p90: number | null): Promise<void> {
  await tx.execute(sql`
    insert into score_window (day, p90, aggregated_at) values (${day}, ${p90}, now())
    on conflict ("only") do update set day = excluded.day, p90 = excluded.p90, aggregated_at = excluded.aggregated_at`);
}

export async function rollWindow(tx: Db, day: Day): Promise<void> {
  if ((await scoredDay(tx)) === day) return;
  const p90 = await storeP90(tx, day);
  await replaceScores(tx, day, p90);
  await markScored(tx, day, p90);
}

/** Takes the oldest changes off the queue and applies them, in one transaction, so each counts exactly once. */
export async function applyPending(tx: Db, upToId = Number.MAX_SAFE_INTEGER): Promise<boolean> {
  const taken = await rows<{ changes: string }>(
    tx,
    sql`delete from pending_changes where id = any(array(
          select id from (
            select id, sum(octet_length(changes)) over (order by id) - octet_length(changes) as before
            from pending_changes where id <= ${upToId} order by id limit ${ROWS_PER_STEP}
          ) queue where before < ${charactersPerStep(tx)}))
        returning changes`,
  );
  if (taken.length === 0) return false;
  // A rebuild may have come between this and the roll of the window.
  const day = (await scoredDay(tx)) ?? today();
  await rollWindow(tx, day);
  const before = await oneRow<{ p90: number | null }>(tx, sql`select p90 from score_window`);
  const folded = fold(
    taken.flatMap((row) => JSON.parse(row.changes) as Change[]),
    day,
  );
  await writeRollups(tx, folded);
  const p90 = await storeP90(tx, day);
  await updateScores(tx, folded.totals, p90, p90 !== before.p90);
  await markScored(tx, day, p90);
  return true;
}

/** Brings the scores of `day` up to date with every run acknowledged before the call. */
export async function aggregateScores(db: Db, day: Day = today()): Promise<void> {
  const { last } = await oneRow<{ last: number | null }>(db, sql`select max(id) as last from pending_changes`);
  await asAggregator(db, (tx) => rollWindow(tx, day));
  if (last === null) return;
  // Two callers in one process take turns, or each would fill the room that the other leaves for pages.
  const inTurn = memoryOf(db, "aggregation-turns", () => pLimit(1));
  const step = (): Promise<boolean> =>
    giveWay({ toPages: true }).then(() => asAggregator(db, (tx) => applyPending(tx, last)));
  while (await inTurn(step));
}

/** Stores the global P90 of each past day that has runs in its window, so that histories only read. */
async function fillHistories(db: Db, day: Day): Promise<void> {
  const missing = await rows<{ day: Day }>(
    db,
    sql`select distinct active.day + later as day from (select distinct day from daily_volume) active,
          generate_series(0, ${WINDOW_DAYS - 1}::int) later where active.day + later <= ${day}
        except select day from daily_p90 order by day desc`,
  );
  for (const past of missing) {
    await asAggregator(db, (tx) => storeP90(tx, past.day));
    await giveWay();
  }
}

/** Scores and histories both. */
export async function aggregate(db: Db, day: Day = today()): Promise<void> {
  await aggregateScores(db, day);
  await fillHistories(db, day);
}
