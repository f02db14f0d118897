import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import type { Sides } from "@/lib/core/comparison/tally";

export const FACTORS = ["model", "agent", "source", "decidedBy"] as const;

/** The share of each version's outcomes that have this value. Null is for runs that give none. */
export interface OtherDifference extends Sides<number> {
  factor: (typeof FACTORS)[number];
  value: string | null;
}

const CLEAR_GAP = 0.15;

/** What differed between two versions' runs besides the version, the widest gap of each factor first. */
export async function otherDifferences(db: Db, runs: SQL, totals: Sides<number>): Promise<OtherDifference[]> {
  if (totals.version === 0 || totals.against === 0) return [];
  const counted = await rows<OtherDifference>(
    db,
    sql`select case when grouping(model) = 0 then 'model' when grouping(agent) = 0 then 'agent'
            when grouping(source) = 0 then 'source' else 'decidedBy' end as factor,
          coalesce(model, agent, source, decided_by) as value,
          count(*) filter (where is_new) as version, count(*) filter (where not is_new) as against
        from (${runs}) runs where counts and success is not null
        group by grouping sets (model, agent, source, decided_by) order by 2`,
  );
  const gap = ({ version, against }: OtherDifference): number => Math.abs(version - against);
  return counted
    .map((row) => ({ ...row, version: row.version / totals.version, against: row.against / totals.against }))
    .filter((row) => gap(row) >= CLEAR_GAP)
    .sort((a, b) => FACTORS.indexOf(a.factor) - FACTORS.indexOf(b.factor) || gap(b) - gap(a));
}
