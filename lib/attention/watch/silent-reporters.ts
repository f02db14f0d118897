import { and, between, eq, gte, isNotNull, isNull, lt, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { keys } from "@/db/schema/accounts";
import { reportingDays } from "@/db/schema/alerts";
import { dailyRuns } from "@/db/schema/runs";
import { chunks } from "@/db/unnest";
import { DAY_MS, type Day, formatDay } from "@/lib/common/days";
import { quote } from "@/lib/common/text";
import { IS_REAL_USE } from "./fall-figures";
import { reconcile } from "./reconcile";

/** Four days, so that a long weekend is no silence. */
const SILENCE = { leastDays: 4, mostDays: 30, habitDays: 14, leastReported: 5 };
const SKILLS_PER_READ = 5000;

/** Notes the keys that have sent runs of today or yesterday for these skills. */
export async function noteReporters(db: Db, changed: number[], today: Day): Promise<void> {
  const { keyId, day, skillId, runs, unknown } = dailyRuns;
  for (const some of chunks(changed, SKILLS_PER_READ)) {
    const isFresh = and(
      isAny(skillId, some),
      between(day, today - 1, today),
      IS_REAL_USE,
      sql`${runs} + ${unknown} > 0`,
    );
    await db
      .insert(reportingDays)
      .select(db.selectDistinct({ keyId, day }).from(dailyRuns).where(isFresh))
      .onConflictDoNothing();
  }
}

export async function watchSilentReporters(db: Db, today: Day): Promise<void> {
  await db.delete(reportingDays).where(lt(reportingDays.day, today - SILENCE.mostDays - SILENCE.habitDays));
  const last = sql<Day>`max(${reportingDays.day})`;
  const reporters = await db
    .select({ id: keys.id, name: keys.name, last, days: sql<Day[]>`json_agg(${reportingDays.day})` })
    .from(reportingDays)
    .innerJoin(keys, eq(keys.id, reportingDays.keyId))
    .where(and(eq(keys.trusted, true), isNotNull(keys.hash), isNull(keys.revokedAt)))
    .groupBy(keys.id)
    .having(and(lt(last, today - SILENCE.leastDays), gte(last, today - SILENCE.mostDays)));
  await reconcile(db, "silent_reporter", {
    wanted: reporters.flatMap(({ id, name, last, days }) => {
      const reported = days.filter((day) => day > last - SILENCE.habitDays).length;
      if (reported < SILENCE.leastReported) return [];
      return {
        subject: String(id),
        summary: `The key ${quote(name)} has sent no run dated after ${formatDay(last)}. It had reported on ${reported} of the ${SILENCE.habitDays} days up to then.`,
        path: `/settings/keys/${id}`,
        since: new Date((last + 1) * DAY_MS),
      };
    }),
    because: `It reports again, is no longer trusted, or has been silent for ${SILENCE.mostDays} days.`,
  });
}
