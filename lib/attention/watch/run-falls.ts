import { and, between, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { dailyTotals } from "@/db/schema/runs";
import { chunks } from "@/db/unnest";
import { DAY_MS, dayOf } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { groupBy } from "@/lib/common/group-by";
import { clumpsOf, rated, succeeded, usualTokens, type WatchedRun, type Worth, within } from "@/lib/core/drift/clumps";
import { DRIFT } from "@/lib/core/drift/fall";
import { mayBeWorse } from "@/lib/core/drift/screen";
import { TOKENS } from "@/lib/runs/run";
import { scoreBoard } from "@/lib/runs/score-board";
import { describeFall, IS_REAL_USE, type RunMeasure } from "./fall-figures";
import { followFall, readWatchedSkill } from "./follow-fall";
import { openAlertsOf } from "./reconcile";

/** A skill whose runs end earlier than this raises nothing, so neither does an import of old logs. */
export const LIVE_DAYS = 3;
const RUNS_PER_DAY = 500;
const SKILLS_PER_READ = 500;
const KINDS: RunMeasure[] = ["regression", "rating_fall", "token_rise"];

async function suspectsAmong(db: Db, ids: number[], day: number): Promise<number[]> {
  const board = await scoreBoard(db);
  const suspects: number[] = [];
  for (const some of chunks(
    ids.filter((id) => board.runs(id) > DRIFT.leastPast),
    SKILLS_PER_READ,
  )) {
    const found = await db
      .select()
      .from(dailyTotals)
      .where(and(isAny(dailyTotals.skillId, some), between(dailyTotals.day, day - DRIFT.pastDays, day)))
      .orderBy(dailyTotals.skillId, dailyTotals.day);
    for (const [id, days] of groupBy(found, ({ skillId }) => skillId)) {
      const isLive = days.some((totals) => totals.runs > 0 && totals.day >= day - LIVE_DAYS);
      if (isLive && mayBeWorse(days, day)) suspects.push(id);
    }
    await giveWay();
  }
  return suspects;
}

/** Each day's latest runs, in order, so that the busiest skill costs a bounded read. */
function readRuns(db: Db, skillId: number, day: number): Promise<WatchedRun[]> {
  return rows<WatchedRun>(
    db,
    sql`select run.* from generate_series(${day - DRIFT.pastDays}::int, ${day}::int) day, lateral (
          select (extract(epoch from at) * 1000)::float8 as at, key_id as "keyId", machine, success, rating, ${TOKENS} as tokens
          from executions where skill_id = ${skillId} and ${IS_REAL_USE} and success is not null
            and at >= to_timestamp(day * 86400.0) and at < to_timestamp((day + 1) * 86400.0)
          order by executions.at desc limit ${RUNS_PER_DAY}) run
        order by run.at`,
  );
}

async function examine(db: Db, id: number, now: number): Promise<void> {
  const skill = await readWatchedSkill(db, id, KINDS, now);
  const runs = await readRuns(db, id, dayOf(now));
  const isLive = (runs.at(-1)?.at ?? 0) >= now - LIVE_DAYS * DAY_MS;
  const follow = async (kind: RunMeasure, limit: number | null, worth: (limit: number) => Worth): Promise<boolean> => {
    await giveWay();
    return followFall(
      db,
      skill,
      {
        kind,
        limit: isLive ? limit : null,
        clumps: (drawn) => clumpsOf(runs, worth(drawn)),
        describe: ({ since }, from) => describeFall(db, skill, kind, { from, since, now }),
      },
      now,
    );
  };
  const regressed = await follow("regression", 0, () => succeeded);
  // Failed runs are rated low, so a second alert would tell the same news.
  await follow("rating_fall", regressed ? null : 0, () => rated);
  await follow("token_rise", usualTokens(runs), within);
}

/** Tests the success, rating and tokens of the skills that `changed`. With `allOpen`, every open alert is looked at again. */
export async function watchRunFalls(
  db: Db,
  changed: number[],
  allOpen: boolean,
  now: number,
  signal?: AbortSignal,
): Promise<void> {
  const hasChanged = new Set(changed);
  const open = (await Promise.all(KINDS.map((kind) => openAlertsOf(db, kind)))).flat();
  const alerted = open.flatMap(({ skillId }) => skillId ?? []).filter((id) => allOpen || hasChanged.has(id));
  for (const id of new Set([...alerted, ...(await suspectsAmong(db, changed, dayOf(now)))])) {
    signal?.throwIfAborted();
    await examine(db, id, now);
  }
}
