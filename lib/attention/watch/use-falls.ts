import { and, between, gt, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { isAny, total } from "@/db/expressions";
import { reportingDays } from "@/db/schema/alerts";
import { dailyRuns } from "@/db/schema/runs";
import { chunks } from "@/db/unnest";
import { type Day, dayOf, formatDay } from "@/lib/common/days";
import { formatNumber } from "@/lib/common/format";
import { giveWay } from "@/lib/common/give-way";
import { groupBy } from "@/lib/common/group-by";
import { plural } from "@/lib/common/text";
import { clumpsOfUse, type DayOfUse, LEAST_DAILY_USES, usualUses } from "@/lib/core/drift/clumps";
import { DRIFT } from "@/lib/core/drift/fall";
import { scoreBoard } from "@/lib/runs/score-board";
import { unknownUses } from "@/lib/runs/usage";
import { IS_REAL_USE } from "./fall-figures";
import { followFall, readWatchedSkill } from "./follow-fall";
import { openAlertsOf } from "./reconcile";
import { LIVE_DAYS } from "./run-falls";

const LEAST_PAST_DAYS = 10;
const SKILLS_PER_READ = 200;

interface Used {
  skillId: number;
  day: Day;
  uses: number;
  /** Some key sent them on the day itself, or the next. */
  live: boolean;
}

function readUses(db: Db, ids: number[], first: Day, last: Day): Promise<Used[]> {
  const uses = total(sql`${dailyRuns.runs} + ${dailyRuns.unknown}`);
  return db
    .select({
      skillId: dailyRuns.skillId,
      day: dailyRuns.day,
      uses,
      live: sql<boolean>`count(${reportingDays.day}) > 0`,
    })
    .from(dailyRuns)
    .leftJoin(
      reportingDays,
      sql`${reportingDays.keyId} = ${dailyRuns.keyId} and ${reportingDays.day} = ${dailyRuns.day}`,
    )
    .where(and(isAny(dailyRuns.skillId, ids), between(dailyRuns.day, first, last), IS_REAL_USE))
    .groupBy(dailyRuns.skillId, dailyRuns.day)
    .having(gt(uses, 0))
    .orderBy(dailyRuns.day);
}

async function readEveryonesUses(db: Db, first: Day): Promise<Map<Day, number>> {
  const days = await rows<{ day: Day; uses: number }>(
    db,
    sql`select day, sum(runs) as uses from (select day, source, runs from daily_volume
          union all select day, source, runs from daily_unknown) every_use
        where day >= ${first} and source <> 'sandbox' group by day`,
  );
  return new Map(days.map(({ day, uses }) => [day, uses]));
}

function describe(slug: string, days: DayOfUse[], since: Day): string | null {
  const [before, after] = [days.filter(({ day }) => day < since), days.filter(({ day }) => day >= since)];
  const usesOn = (side: DayOfUse[]): number => side.reduce((sum, { uses }) => sum + uses, 0);
  const meanOn = (side: DayOfUse[]): number => usesOn(side) / side.length;
  if (!(meanOn(after) < meanOn(before))) return null;
  const basis = (side: DayOfUse[]): string => `${plural(usesOn(side), "use")} in ${plural(side.length, "day")}`;
  return `Use of ${slug} fell from ${formatNumber(meanOn(before), 1)} to ${formatNumber(meanOn(after), 1)} a day since ${formatDay(since)}: ${basis(after)} since then, against ${basis(before)} before.`;
}

/** Tests whole days, so it ends with yesterday. */
export async function watchUseFalls(db: Db, now: number, signal?: AbortSignal): Promise<void> {
  const [today, first] = [dayOf(now), dayOf(now) - DRIFT.pastDays];
  const [board, unknown] = await Promise.all([scoreBoard(db), unknownUses(db, today, {})]);
  const alerted = new Set((await openAlertsOf(db, "use_fall")).flatMap(({ skillId }) => skillId ?? []));
  const candidates = [...new Set([...board.scoredIds(), ...unknown.keys(), ...alerted])].filter(
    (id) => alerted.has(id) || board.runs(id) + (unknown.get(id) ?? 0) >= (LEAST_PAST_DAYS * LEAST_DAILY_USES) / 2,
  );
  const everyone = await readEveryonesUses(db, first);
  for (const some of chunks(candidates, SKILLS_PER_READ)) {
    signal?.throwIfAborted();
    const bySkill = groupBy(await readUses(db, some, first, today), ({ skillId }) => skillId);
    for (const id of some) {
      await giveWay();
      const used = bySkill.get(id) ?? [];
      const start = alerted.has(id) ? first : (used[0]?.day ?? today);
      const days = Array.from({ length: today - start }, (_, at): DayOfUse => {
        const uses = used.find(({ day }) => day === start + at)?.uses ?? 0;
        return { day: start + at, uses, others: (everyone.get(start + at) ?? 0) - uses };
      });
      // Logs that end where they were exported would otherwise read as a fall to nothing.
      const isWatched =
        used.some(({ day }) => day >= today - LIVE_DAYS) || used.filter(({ live }) => live).length >= LIVE_DAYS;
      const limit = isWatched ? usualUses(days) : null;
      if (!alerted.has(id) && (limit === null || days.slice(-LIVE_DAYS).every(({ uses }) => uses >= limit))) continue;
      const skill = await readWatchedSkill(db, id, ["use_fall"], now);
      await followFall(
        db,
        skill,
        {
          kind: "use_fall",
          leastPast: LEAST_PAST_DAYS,
          limit,
          clumps: (least) => clumpsOfUse(days, least),
          describe: async ({ since }, from) =>
            describe(
              skill.slug,
              days.filter(({ day }) => day >= dayOf(from)),
              dayOf(since),
            ),
        },
        now,
      );
    }
  }
}
