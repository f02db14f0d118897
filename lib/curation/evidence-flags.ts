import { type SQL, sql } from "drizzle-orm";
import pLimit from "p-limit";
import { type Db, oneRow, rows } from "@/db/connection";
import { type Known, revisionCache } from "@/db/revision-cache";
import { arrayOf, unnest } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, today, WINDOW_DAYS } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";
import { asAggregator, rollWindow, scoredDay } from "@/lib/runs/aggregation/aggregate";
import { SUMMED_TOTALS } from "@/lib/runs/totals-sql";
import { IS_SHOWN } from "@/lib/skills/skill";

export const FLAG_RULES = {
  oneKeyShare: 0.9,
  burstRuns: 50,
  burstFactor: 10,
  dissentPoints: 30,
  dissentErrors: 3,
  dissentStars: 1.5,
};

const RUNS_PER_READ = 25_000;
const READS_AT_ONCE = 2;

interface Flagged {
  skill: string;
  /** The skill's counted runs. */
  skillRuns: number;
  keyId: number;
  keyName: string;
  /** The key's. */
  runs: number;
}

export interface EvidenceFlags {
  oneKey: Flagged[];
  bursts: (Flagged & { day: Day; dayRuns: number })[];
  dissent: (Flagged &
    Record<"successRate" | "othersSuccessRate", number> &
    Record<"avgRating" | "othersAvgRating", number | null>)[];
}

/** A flag before its skill and key are named, which may change while it stands. */
type Found = { skill_id: number; key_id: number; weight: number };
type Kind = keyof EvidenceFlags;
type Flags = Record<Kind, Found[]>;

async function named<Row>(db: Db, flagged: Found[]): Promise<Row[]> {
  const given = unnest([...flagged.entries()], {
    place: ["int", ([place]) => place],
    skill_id: ["int", ([, row]) => row.skill_id],
    key_id: ["int", ([, row]) => row.key_id],
    weight: ["float8", ([, row]) => row.weight],
  });
  const names = await rows<{ place: number }>(
    db,
    sql`select place, skills.slug as skill, key_id as "keyId", keys.name as "keyName"
        from ${given} join skills on skills.id = skill_id join keys on keys.id = key_id
        where ${IS_SHOWN} order by weight desc, skills.key, key_id`,
  );
  return names.map(({ place, ...name }) => ({ ...name, ...flagged[place] }) as Row);
}

/** The days of the stored scores, so that a statement's rollups add up to the totals that it finds in `scores`. */
const IN_WINDOW = sql`day between (select day - ${WINDOW_DAYS - 1}::int from score_window) and (select day from score_window)`;

/** Each key that has enough runs of a skill to be flagged, beside the skill's other keys. */
function reporters(which: SQL): SQL {
  return sql`select skill_id, mine.*, scores.runs as "skillRuns", scores.runs - mine.runs as other_runs,
      scores.passes - mine.passes as other_passes, rating_sum - "ratingSum" as other_stars,
      rating_count - "ratingCount" as other_ratings
    from scores, lateral (
      select key_id, runs, passes, "ratingSum", "ratingCount" from (
        select key_id, ${SUMMED_TOTALS} from daily_runs where skill_id = scores.skill_id and trusted and ${IN_WINDOW} group by key_id
      ) summed where runs >= ${FLAG_RULES.oneKeyShare}::numeric * ${PROVISIONAL_BELOW}
    ) mine where ${which}`;
}

const RESTING_ON_ONE_KEY = sql`select skill_id, key_id, runs, "skillRuns", runs as weight from reporters
  where "skillRuns" >= ${PROVISIONAL_BELOW} and runs >= ${FLAG_RULES.oneKeyShare}::numeric * "skillRuns"`;

function bursting(which: SQL): SQL {
  return sql`select skill_id, peak.*, scores.runs as "skillRuns", largest.*, "dayRuns" as weight from scores, lateral (
      select day, runs as "dayRuns" from daily_totals where skill_id = scores.skill_id and ${IN_WINDOW}
      order by runs desc, day desc limit 1
    ) peak, lateral (
      select key_id, sum(runs) as runs from daily_runs where skill_id = scores.skill_id and day = peak.day and trusted
      group by key_id order by 2 desc, 1 limit 1
    ) largest
    where ${which} and scores.runs >= ${FLAG_RULES.burstRuns} and "dayRuns" >= ${FLAG_RULES.burstRuns}
      and "dayRuns"::bigint * ${WINDOW_DAYS - 1} >= ${FLAG_RULES.burstFactor}::bigint * (scores.runs - "dayRuns")`;
}

/** In floating point, 0.7 less 0.4 falls short of 0.3. */
const rounded = (value: SQL): SQL => sql`round(${value}::numeric, 12)`;

/** One reporter a skill: whoever stands out makes all the others differ from the rest as well. */
const DISSENTING = sql`select distinct on (skill_id) *, abs("successRate" - "othersSuccessRate") as weight from (
    select skill_id, key_id, runs, "skillRuns", passes / runs::float8 as "successRate",
      other_passes / other_runs::float8 as "othersSuccessRate",
      case when "ratingCount" >= ${PROVISIONAL_BELOW} then "ratingSum" / "ratingCount"::float8 end as "avgRating",
      case when other_ratings >= ${PROVISIONAL_BELOW} then other_stars / other_ratings::float8 end as "othersAvgRating",
      sqrt((passes + other_passes) * ("skillRuns" - passes - other_passes) / ("skillRuns"::float8 * runs * other_runs)) as error
    from reporters where runs >= ${PROVISIONAL_BELOW} and other_runs >= ${PROVISIONAL_BELOW}
  ) compared
  where ${rounded(sql`abs("successRate" - "othersSuccessRate")`)}
      >= ${rounded(sql`greatest(${FLAG_RULES.dissentPoints}::float8 / 100, ${FLAG_RULES.dissentErrors} * error)`)}
    or ${rounded(sql`abs("avgRating" - "othersAvgRating")`)} >= ${FLAG_RULES.dissentStars}::numeric
  order by skill_id, round(abs("successRate" - "othersSuccessRate")::numeric / nullif(error, 0)::numeric, 6) desc, "successRate" desc, key_id`;

async function flagsOf(db: Db, skillIds: number[]): Promise<Flags> {
  await giveWay();
  const which = sql`skill_id = any(${arrayOf("int", skillIds)})`;
  const all = (query: SQL): SQL => sql`(select coalesce(json_agg(found), '[]') from (${query}) found)`;
  return oneRow<Flags>(
    db,
    sql`with reporters as (${reporters(which)})
        select ${all(RESTING_ON_ONE_KEY)} as "oneKey", ${all(bursting(which))} as bursts, ${all(DISSENTING)} as dissent`,
  );
}

/** Rewritten skills, in groups that one short statement can read. The `settled` ones have enough runs for a flag. */
function rewrittenSince(db: Db, revision: number): Promise<{ ids: number[]; settled: number[] | null }[]> {
  return rows(
    db,
    sql`select json_agg(skill_id) as ids, json_agg(skill_id) filter (where runs >= ${PROVISIONAL_BELOW}) as settled from (
          select skill_id, runs, sum(runs) over (order by skill_id) / ${RUNS_PER_READ}::int as part
          from scores where revision > ${revision}
        ) rewritten group by part`,
  );
}

const keptFlags = revisionCache<Flags>("evidence-flags", { topics: ["scores"] });

/** A skill's flags rest on its own counted runs alone, so only the skills whose scores were rewritten are read again. */
async function findFlags(db: Db, known?: Known<Flags>): Promise<Flags> {
  const groups = await rewrittenSince(db, known?.revision ?? -1);
  const changed = new Set(known && groups.flatMap(({ ids }) => ids));
  const inTurn = pLimit(READS_AT_ONCE);
  const found = await Promise.all(groups.flatMap(({ settled }) => (settled ? [inTurn(flagsOf, db, settled)] : [])));
  const merged = (kind: Kind): Found[] =>
    found.flatMap((flags) => flags[kind]).concat(known?.value[kind].filter((row) => !changed.has(row.skill_id)) ?? []);
  return { oneKey: merged("oneKey"), bursts: merged("bursts"), dissent: merged("dissent") };
}

/** Scores whose evidence deserves a curator's look, as of the last aggregation. A flag changes no score. */
export async function evidenceFlags(db: Db, actor: Actor): Promise<EvidenceFlags> {
  permit(actor, "curate");
  // Halfway through a rebuild, the stored scores are for no day.
  if ((await scoredDay(db)) === null) await asAggregator(db, (tx) => rollWindow(tx, today()));
  const { oneKey, bursts, dissent } = await keptFlags(db, { load: (known) => findFlags(db, known) });
  return { oneKey: await named(db, oneKey), bursts: await named(db, bursts), dissent: await named(db, dissent) };
}
