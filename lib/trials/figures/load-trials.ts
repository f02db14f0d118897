import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import type { JudgedTrial } from "@/lib/core/delta/criteria";
import { pairTrials, type SetAside, type TaskPair } from "@/lib/core/delta/pairs";
import { withoutRepaired } from "@/lib/core/delta/repairs";
import type { ScoredTrial } from "@/lib/core/delta/trial";
import { type SkillLabels, skillLabels, slugsOf } from "../skill-labels";
import { isTrusted } from "../trust";
import { isWithdrawn } from "../withdrawn-tasks";

export type LoadedTrial = JudgedTrial & {
  skillIds: number[];
  title: string | null;
  version: string | null;
  solve: string | null;
  skillUsed: boolean | null;
  /** In milliseconds. */
  at: number;
  setAside: keyof SetAside | null;
  /** Its cost without the price table, and the input and output tokens by which a price would replace that. */
  storedCost: number | null;
  toPrice: [number, number] | null;
};
export type TrialRow = Omit<LoadedTrial, "skills" | "judgeSince">;
export type LoadedTrials = { trials: LoadedTrial[]; aside: LoadedTrial[] };

export interface TrialFilter {
  /** Trials of any of these skills; all trials if absent. */
  skillIds?: number[];
  /** Verdicts and their evidence are most of a trial's size, so they come only when asked for. */
  criteria?: boolean;
  /** The untrusted trials instead of the trusted ones. */
  untrusted?: boolean;
}

const VERSION = sql`coalesce(version, assumed_version)`;

export function trialsMatching({ skillIds, untrusted }: TrialFilter): SQL {
  const trust = untrusted ? sql`not ${isTrusted("trials")}` : isTrusted("trials");
  return skillIds ? sql`${trust} and skill_ids && ${arrayOf("int", skillIds)}` : trust;
}

/** The edition of each task that counts: the accepted suite's once it has a result, else that of the newest result. */
function currentEditions({ skillIds, untrusted }: TrialFilter): SQL {
  const isAccepted = sql`exists (select from task_standings standing where standing.skill_id = any(trials.skill_ids)
                                 and standing.task = trials.task and standing.edition = trials.edition)`;
  return sql`select distinct on (skill_ids, task) skill_ids, task, edition as current_edition from trials
             where edition is not null and error is null and ${trialsMatching({ skillIds, untrusted })}
             order by skill_ids, task, ${isAccepted} desc, at desc, edition`;
}

const PRICED = sql`(input_tokens * input_usd + output_tokens * output_usd) / 1e6`;
/** The built-in solver reports no cost. One that is stored with its trial was worked out from a price of the time. */
export const REPORTED_COST = sql`case when agent = 'skillgauge' and solve is not null then null else cost_usd end`;

/** Rows of TrialRow, oldest first, with the price table filling in unknown costs. */
function trialRowsSql(filter: TrialFilter): SQL {
  return sql`select task, title, to_jsonb(skill_ids) as "skillIds", agent, trials.model, judge, condition, error, domain, solve,
               goal_completion as "goalCompletion", instruction_following as "instructionFollowing",
               total_tokens as "totalTokens", duration_ms as "durationMs", skill_used as "skillUsed", ${VERSION} as version,
               coalesce(${REPORTED_COST}, ${PRICED}, cost_usd) as "costUsd",
               (extract(epoch from at) * 1000)::float8 as at, cost_usd as "storedCost",
               case when ${REPORTED_COST} is null and input_tokens + output_tokens is not null
                 then jsonb_build_array(input_tokens, output_tokens) end as "toPrice",
               case when ${isWithdrawn("trials")} then 'withdrawn' when edition <> current_edition then 'superseded' end as "setAside",
               ${filter.criteria ? sql`coalesce(criteria, '[]')` : sql`'[]'::jsonb`} as criteria
        from trials left join model_prices on model_prices.model = trials.model
          left join (${currentEditions(filter)}) editions using (skill_ids, task)
        where ${trialsMatching(filter)} order by trials.at, trials.id, key_id`;
}

/** Parts the trials that count, as the arithmetic takes them, from those set aside. */
export function sortOut(found: TrialRow[], labels: SkillLabels): LoadedTrials {
  const [trials, aside, since] = [[] as LoadedTrial[], [] as LoadedTrial[], new Map<string, number>()];
  for (const row of found) {
    const judging = `${row.skillIds} ${row.judge}`;
    if (!row.setAside && !since.has(judging)) since.set(judging, row.at);
    const trial = { ...row, judgeSince: since.get(judging), skills: slugsOf(labels, row.skillIds) };
    (row.setAside ? aside : trials).push(trial);
  }
  return { trials: withoutRepaired(trials), aside };
}

/** The rows as one JSON text, which is far quicker to fetch, and to hand to a thread, than as many objects. */
export async function readTrialRows(db: Db, filter: TrialFilter): Promise<{ json: string; labels: SkillLabels }> {
  const { json, sets } = await oneRow<{ json: string; sets: number[][] | null }>(
    db,
    sql`select coalesce(json_agg(found), '[]')::text as json, jsonb_agg(distinct "skillIds") as sets
        from (${trialRowsSql(filter)}) found`,
  );
  return { json, labels: await skillLabels(db, sets?.flat() ?? []) };
}

export async function loadTrials(db: Db, filter: TrialFilter): Promise<LoadedTrials> {
  const { json, labels } = await readTrialRows(db, filter);
  return sortOut(JSON.parse(json), labels);
}

/** The paired tasks. One whose trials name no domain takes that of its first skill that has one. */
export function pairsOf(trials: ScoredTrial[], labels: SkillLabels): TaskPair[] {
  const domains = new Map([...labels.values()].map((label) => [label.slug, label.domain]));
  return pairTrials(trials).map((pair) => ({
    ...pair,
    domain: pair.domain ?? pair.skills.map((skill) => domains.get(skill)).find(Boolean) ?? null,
  }));
}
