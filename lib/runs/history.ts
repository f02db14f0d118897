import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { type Day, WINDOW_DAYS } from "@/lib/common/days";
import { addTotals, emptyTotals, type Totals } from "@/lib/core/score/score";
import { globalP90s } from "./global-p90";
import { type RunFilter, sumCounted } from "./totals-sql";

/** A skill as of one day. */
export interface HistoryDay {
  day: Day;
  totals: Totals;
  p90: number | null;
}

function slideWindow(daily: Map<Day, Totals>, from: Day, to: Day): Omit<HistoryDay, "p90">[] {
  const active = [...daily.keys()].sort((a, b) => a - b);
  const last = Math.min(to, (active.at(-1) ?? 0) + WINDOW_DAYS - 1);
  const window = emptyTotals();
  const days: Omit<HistoryDay, "p90">[] = [];
  for (let day = active[0] ?? last + 1; day <= last; day++) {
    const [entering, leaving] = [daily.get(day), daily.get(day - WINDOW_DAYS)];
    if (entering) addTotals(window, entering);
    if (leaving) addTotals(window, leaving, -1);
    if (day >= from && window.runs > 0) days.push({ day, totals: { ...window } });
  }
  return days;
}

/** Each skill's days from `from` to `to`, leaving out those whose window is empty. */
export async function historiesOf(
  db: Db,
  skillIds: number[],
  from: Day,
  to: Day,
  filter: RunFilter = {},
): Promise<Map<number, HistoryDay[]>> {
  const daily = new Map(skillIds.map((id) => [id, new Map<Day, Totals>()]));
  const found = await rows<Totals & { id: number; day: Day }>(
    db,
    sql`select id, days.* from unnest(${arrayOf("int", [...daily.keys()])}) id,
        lateral (select day, ${sumCounted(from, to, filter)} and skill_id = id group by day) days`,
  );
  for (const row of found) daily.get(row.id)?.set(row.day, row);
  const windows = [...daily].map(([id, days]) => ({ id, days: slideWindow(days, from, to) }));
  const p90s = await globalP90s(db, [...new Set(windows.flatMap(({ days }) => days.map(({ day }) => day)))]);
  return new Map(
    windows.map(({ id, days }) => [id, days.map((entry) => ({ ...entry, p90: p90s.get(entry.day)?.p90 ?? null }))]),
  );
}

export async function historyOf(
  db: Db,
  skillId: number,
  from: Day,
  to: Day,
  filter: RunFilter = {},
): Promise<HistoryDay[]> {
  return (await historiesOf(db, [skillId], from, to, filter)).get(skillId) ?? [];
}
