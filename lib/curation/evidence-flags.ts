import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { type Known, revisionCache } from "@/db/revision-cache";
import { arrayOf, unnest } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, today, WINDOW_DAYS, windowStart } from "@/lib/common/days";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";
import { countedIn, SUMMED_TOTALS } from "@/lib/runs/totals-sql";
import { IS_SHOWN } from "@/lib/skills/skill";

export const FLAG_RULES = {
  oneKeyShare: 0.9,
  burstRuns: 50,
  burstFactor: 10,
  dissentPoints: 30,
  dissentErrors: 3,
  dissentStars: 1.5,
};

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

/** Each key's counted runs of each skill with a settled score, beside those of the skill's other keys. */
function byReporter(day: Day, which: SQL): SQL {
  return sql`(select *, (sum(runs) over skill)::int as "skillRuns", sum(runs) over skill - runs as other_runs,
      sum(passes) over skill - passes as other_passes, sum("ratingSum") over skill - "ratingSum" as other_stars,
      sum("ratingCount") over skill - "ratingCount" as other_ratings
    from (select skill_id, key_id, ${SUMMED_TOTALS} from daily_runs where ${countedIn(day, day)} and ${which} group by 1, 2) summed
    window skill as (partition by skill_id)) reporters`;
}

function restingOnOneKey(day: Day, which: SQL): SQL {
  return sql`select skill_id, key_id, runs, "skillRuns", runs as weight from ${byReporter(day, which)}
    where "skillRuns" >= ${PROVISIONAL_BELOW} and runs >= ${FLAG_RULES.oneKeyShare}::numeric * "skillRuns"`;
}

function bursting(day: Day, which: SQL): SQL {
  return sql`select peak.*, largest.*, "dayRuns" as weight from (
      select distinct on (skill_id) skill_id, day, runs as "dayRuns", sum(runs) over (partition by skill_id) as "skillRuns"
      from daily_totals where day between ${windowStart(day)} and ${day} and ${which} order by skill_id, runs desc, day desc
    ) peak, lateral (
      select key_id, sum(runs) as runs from daily_runs where skill_id = peak.skill_id and day = peak.day and trusted
      group by key_id order by 2 desc limit 1
    ) largest
    where "dayRuns" >= ${FLAG_RULES.burstRuns}
      and "dayRuns"::bigint * ${WINDOW_DAYS - 1} >= ${FLAG_RULES.burstFactor}::bigint * ("skillRuns" - "dayRuns")`;
}

function dissenting(day: Day, which: SQL): SQL {
  const least = PROVISIONAL_BELOW;
  // One reporter a skill: whoever stands out makes all the others differ from the rest as well.
  return sql`select distinct on (skill_id) *, abs("successRate" - "othersSuccessRate") as weight from (
      select skill_id, key_id, runs, "skillRuns", passes / runs::float8 as "successRate",
        other_passes / other_runs::float8 as "othersSuccessRate",
        case when "ratingCount" >= ${least} then "ratingSum" / "ratingCount"::float8 end as "avgRating",
        case when other_ratings >= ${least} then other_stars / other_ratings::float8 end as "othersAvgRating",
        sqrt((passes + other_passes) * ("skillRuns" - passes - other_passes) / ("skillRuns"::float8 * runs * other_runs)) as error
      from ${byReporter(day, which)} where runs >= ${least} and other_runs >= ${least}
    ) compared
    where abs("successRate" - "othersSuccessRate") >= greatest(${FLAG_RULES.dissentPoints}::float8 / 100, ${FLAG_RULES.dissentErrors} * error)
      or abs("avgRating" - "othersAvgRating") >= ${FLAG_RULES.dissentStars}::float8
    order by skill_id, round(abs("successRate" - "othersSuccessRate")::numeric / nullif(error, 0)::numeric, 6) desc, "successRate" desc`;
}

const keptFlags = revisionCache<Record<Kind, Found[]>>("evidence-flags", { topics: ["scores"] });

/** A skill's flags rest on its own counted runs alone, so only the skills whose scores were rewritten are read again. */
async function findFlags(db: Db, day: Day, known?: Known<Record<Kind, Found[]>>): Promise<Record<Kind, Found[]>> {
  const rewritten =
    known &&
    (await rows<{ id: number }>(db, sql`select skill_id as id from scores where revision > ${known.revision}`));
  const changed = new Set(rewritten?.map(({ id }) => id));
  const which = known ? sql`skill_id = any(${arrayOf("int", [...changed])})` : sql`true`;
  const find = async (kind: Kind, query: (day: Day, which: SQL) => SQL): Promise<Found[]> =>
    (await rows<Found>(db, query(day, which))).concat(
      known?.value[kind].filter((row) => !changed.has(row.skill_id)) ?? [],
    );
  const [oneKey, bursts, dissent] = await Promise.all([
    find("oneKey", restingOnOneKey),
    find("bursts", bursting),
    find("dissent", dissenting),
  ]);
  return { oneKey, bursts, dissent };
}

/** Scores whose evidence deserves a curator's look. A flag changes no score. */
export async function evidenceFlags(db: Db, actor: Actor, day: Day = today()): Promise<EvidenceFlags> {
  permit(actor, "curate");
  const { oneKey, bursts, dissent } = await keptFlags(db, {
    key: String(day),
    load: (known) => findFlags(db, day, known),
  });
  return { oneKey: await named(db, oneKey), bursts: await named(db, bursts), dissent: await named(db, dissent) };
}
