import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { arrayOf } from "@/db/unnest";
import { type Day, formatDay, windowStart } from "@/lib/common/days";
import { ISO_AT } from "./run";
import { countedIn, matching, type RunFilter } from "./totals-sql";

const VIEWS_KEPT = 4;

/** With a skill's counted runs, `unknown` makes up its uses. */
export interface Usage {
  unknown: number;
  machines: number;
  lastUsedAt: string | null;
}

function usedIn(day: Day, filter: RunFilter): SQL {
  return sql`daily_uses.runs > 0 and day between ${windowStart(day)} and ${day} and ${matching(filter)}`;
}

/** By row id, for the window that ends with `day`. */
export async function usageOf(db: Db, ids: number[], day: Day, filter: RunFilter): Promise<Map<number, Usage>> {
  const found = await rows<Usage & { id: number }>(
    db,
    // The rollup gives the last day, so that only one day's raw runs can be read.
    sql`select wanted.id, used.*, (
          select ${ISO_AT} from executions where skill_id = wanted.id and trusted and ${matching(filter)}
            and at >= to_timestamp(latest.day * 86400.0) and at < to_timestamp((latest.day + 1) * 86400.0)
          order by executions.at desc limit 1) as "lastUsedAt"
        from unnest(${arrayOf("int", ids)}) wanted(id)
        cross join lateral (
          select coalesce(sum(unknown), 0) as unknown, count(*) filter (where machine <> '') as machines
          from (select machine, sum(unknown)::int as unknown from daily_uses
                where skill_id = wanted.id and ${usedIn(day, filter)} group by machine) each_machine) used
        left join lateral (
          select day from daily_runs where skill_id = wanted.id and runs + unknown > 0 and ${countedIn(day, day, filter)}
          order by day desc limit 1) latest on true`,
  );
  return new Map(found.map(({ id, ...usage }) => [id, usage]));
}

const unknownCounts = revisionCache<ReadonlyMap<number, number>>("unknown-uses", {
  topics: ["scores"],
  max: VIEWS_KEPT,
});

/** Every skill's uses that have no outcome, by row id. Pass the database, not a transaction. */
export function unknownUses(db: Db, day: Day, filter: RunFilter): Promise<ReadonlyMap<number, number>> {
  return unknownCounts(db, {
    key: JSON.stringify([day, filter.model, filter.source, filter.version]),
    async load(known) {
      const changed = await rows<{ id: number; unknown: number }>(
        db,
        known
          ? sql`select skill_id as id, (select coalesce(sum(unknown), 0) from daily_uses
                  where skill_id = scores.skill_id and ${usedIn(day, filter)}) as unknown
                from scores where revision > ${known.revision}`
          : sql`select skill_id as id, sum(unknown) as unknown from daily_uses
                where unknown > 0 and ${usedIn(day, filter)} group by skill_id`,
      );
      const counts = new Map(known?.value);
      for (const { id, unknown } of changed) counts.set(id, unknown);
      return counts;
    },
  });
}

export interface DayOfUse {
  day: string;
  uses: number;
  /** Of those, the ones that say who invoked the skill. */
  byUser: number;
  byModel: number;
}

/** The days of the window on which a skill was used. */
export async function usesByDay(db: Db, skillId: number, day: Day, filter: RunFilter): Promise<DayOfUse[]> {
  const days = await rows<Omit<DayOfUse, "day"> & { day: Day }>(
    db,
    sql`select day, uses, coalesce(by_user, 0) as "byUser", coalesce(by_model, 0) as "byModel"
          from (select day, sum(runs + unknown) as uses from daily_runs
                where skill_id = ${skillId} and ${countedIn(day, day, filter)} group by day) every_use
          left join (select day, sum(runs) filter (where invoked_by = 'user') as by_user,
                  sum(runs) filter (where invoked_by = 'model') as by_model
                from daily_uses where skill_id = ${skillId} and ${usedIn(day, filter)} group by day) invoked using (day)
          where uses > 0 order by day`,
  );
  return days.map((row) => ({ ...row, day: formatDay(row.day) }));
}
