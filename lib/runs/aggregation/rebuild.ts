import { type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { bumpRevision } from "@/db/revisions";
import { BILLED_TOKENS, DECIDER, TOKENS } from "../run";
import { aggregate, asAggregator } from "./aggregate";
import { BAND_OF_TOKENS } from "./token-bands";

const DAY = sql`at::date - date '1970-01-01'`;
const countKnown = (condition: string): SQL => sql.raw(`count(*) filter (where success is not null and ${condition})`);

/** Each rollup from the one before it, in order. `fold` must give the same sums, and a test holds them together. */
const ROLLUPS: Record<string, SQL> = {
  daily_runs: sql`(skill_id, day, key_id, trusted, source, model, version, runs, passes, verified,
      stars1, stars2, stars3, stars4, stars5, token_runs, token_sum, unknown, skipped, inherited_sum, interrupted)
    select skill_id, ${DAY}, key_id, trusted, coalesce(source, 'agent'), coalesce(model, ''), coalesce(version, ''),
      count(success), ${countKnown("success")}, ${countKnown("verified")},
      ${sql.join(
        [1, 2, 3, 4, 5].map((stars) => countKnown(`rating = ${stars}`)),
        sql`, `,
      )},
      count(${TOKENS}) filter (where success is not null), coalesce(sum(${TOKENS}) filter (where success is not null), 0),
      count(*) - count(success), count(*) filter (where rating_skipped),
      coalesce(sum(${BILLED_TOKENS} - ${TOKENS}) filter (where success is not null), 0),
      count(*) filter (where interrupted and success is null)
    from executions group by 1, 2, 3, 4, 5, 6, 7 order by 1, 2`,
  daily_deciders: sql`(skill_id, day, decided_by, source, model, version, runs, passes)
    select skill_id, ${DAY}, ${DECIDER}, coalesce(source, 'agent'), coalesce(model, ''), coalesce(version, ''),
      count(*), count(*) filter (where success)
    from executions where trusted and success is not null and ${DECIDER} is not null group by 1, 2, 3, 4, 5, 6`,
  daily_uses: sql`(skill_id, day, machine, invoked_by, source, model, version, runs, unknown)
    select skill_id, ${DAY}, coalesce(machine, ''), coalesce(invoked_by, ''), coalesce(source, 'agent'),
      coalesce(model, ''), coalesce(version, ''), count(*), count(*) - count(success)
    from executions where trusted and (success is null or machine <> '' or invoked_by is not null)
    group by 1, 2, 3, 4, 5, 6, 7 order by 1, 2`,
  daily_unknown: sql`(day, model, source, runs)
    select day, model, source, sum(unknown) from daily_uses where unknown > 0 group by 1, 2, 3`,
  daily_totals: sql`(skill_id, day, runs, passes, rating_sum, rating_count, token_runs, token_sum)
    select skill_id, day, sum(runs), sum(passes), sum(stars1 + 2 * stars2 + 3 * stars3 + 4 * stars4 + 5 * stars5),
      sum(stars1 + stars2 + stars3 + stars4 + stars5), sum(token_runs), sum(token_sum)
    from daily_runs where trusted and runs > 0 group by 1, 2 order by 1, 2`,
  daily_volume: sql`(day, model, source, runs, passes)
    select day, model, source, sum(runs), sum(passes) from daily_runs where trusted and runs > 0 group by 1, 2, 3`,
  key_volume: sql`(key_id, runs) select key_id, sum(runs + unknown) from daily_runs group by 1`,
  token_counts: sql`(day, tokens, runs) select ${DAY}, ${TOKENS}, count(*) from executions
    where trusted and success is not null and ${TOKENS} is not null group by 1, 2 order by 1, 2`,
  token_bands: sql`(day, band, runs) select day, ${BAND_OF_TOKENS}, sum(runs) from token_counts group by 1, 2 order by 1, 2`,
};

export const ROLLUP_TABLES = Object.keys(ROLLUPS);

/** Drops everything derived and counts the raw runs again. Readers see the old figures until it is done. */
export async function rebuildRollups(db: Db): Promise<void> {
  await asAggregator(db, async (tx) => {
    for (const table of ["pending_changes", "daily_p90", "score_window", ...ROLLUP_TABLES])
      await tx.execute(sql`delete from ${sql.raw(table)}`);
    for (const [table, rows] of Object.entries(ROLLUPS)) await tx.execute(sql`insert into ${sql.raw(table)} ${rows}`);
    const revision = await bumpRevision(tx, "scores");
    // With no window marked as scored, readers use the rollups until the next aggregation has refilled these rows.
    await tx.execute(sql`
      insert into scores (skill_id, runs, passes, rating_sum, rating_count, token_runs, token_sum, p90_from, p90_to, revision)
      select skill_id, 0, 0, 0, 0, 0, 0, 0, 0, ${revision} from (select skill_id from daily_totals
        union select skill_id from daily_uses union select skill_id from scores) known
      on conflict (skill_id) do update set revision = excluded.revision`);
  });
  await aggregate(db);
}
