import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { type Evidence, MEASURES, type Measure, NO_RUNS, type Tally } from "@/lib/core/comparison/tally";

/** As in the score, ratings and tokens are those of runs with an outcome. */
const VALUES: Record<Measure, string> = {
  success: "success::int",
  rating: "case when success is not null then rating end",
  tokens: "case when success is not null then tokens end",
};

const eachMeasure = (text: (name: Measure, value: string) => string): SQL =>
  sql.raw(MEASURES.map((name) => text(name, VALUES[name])).join(", "));

const OF_MACHINE_DAY = eachMeasure(
  (name, value) => `count(${value})::float8 as ${name}_n, coalesce(sum(${value}), 0)::float8 as ${name}_y`,
);
const OF_RUN = eachMeasure((_, value) => `(${value} is not null)::int::float8, coalesce(${value}, 0)::float8`);
const SUMS = eachMeasure((name) => {
  const [n, y] = [`${name}_n`, `${name}_y`];
  return `'${name}', json_build_object('units', count(*) filter (where ${n} > 0), 'n', sum(${n}), 'y', sum(${y}),
    'nn', sum(${n} * ${n}), 'ny', sum(${n} * ${y}), 'yy', sum(${y} * ${y}))`;
});

/** Sums the runs of `compared-runs` by unit, and the units by day and side. It reads raw runs, so trust and withdrawals show at once. */
export async function readEvidence(db: Db, runs: SQL): Promise<Evidence> {
  const { tallies, ...counts } = await oneRow<Omit<Evidence, "days"> & { tallies: string }>(
    db,
    sql`with runs as (select is_new, day, machine, key_id, success, rating, tokens, counts from (${runs}) given),
        units as (
          select is_new, day, count(*) as uses, ${OF_MACHINE_DAY} from runs where counts and machine is not null group by is_new, day, machine
          union all select is_new, day, 1, ${OF_RUN} from runs where counts and machine is null),
        days as (select day, is_new, json_build_object('uses', sum(uses), ${SUMS}) as tally from units group by day, is_new)
        select (select coalesce(json_agg(json_build_array(day, is_new, tally) order by day), '[]')::text from days) as tallies,
          coalesce((select count(success) from runs where counts group by key_id order by 1 desc limit 1), 0) as "topKeyRuns",
          (select count(*) from runs where not counts) as "offAssignment",
          (select count(*) from runs where counts is null) as unassigned`,
  );
  const days = new Map<number, Evidence["days"][number]>();
  for (const [day, isNew, tally] of JSON.parse(tallies) as [number, boolean, Tally][])
    days.set(day, {
      day,
      version: NO_RUNS,
      against: NO_RUNS,
      ...days.get(day),
      [isNew ? "version" : "against"]: tally,
    });
  return { days: [...days.values()], ...counts };
}
