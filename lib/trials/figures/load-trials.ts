import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import type { JudgedTrial } from "@/lib/core/delta/criteria";
import { pairTrials, type SetAside, type TaskPair } from "@/lib/core/delta/pairs";
import { withoutRepaired } from "@/lib/core/delta/repairs";
import { type SkillLabels, skillLabels, slugsOf } from "../skill-labels";
import { isTrusted } from "../trust";
import { isWithdrawn } from "../withdrawn-tasks";

export type LoadedTrial = JudgedTrial & {
  skillIds: number[];
  title: string | null;
  version: string | null;
  solve: string | null;
  skillUsed: boolean | null;
};
export type LoadedTrials = { trials: LoadedTrial[]; labels: SkillLabels; setAside: SetAside };

export interface TrialFilter {
  /** Trials of any of these skills; all trials if absent. */
  skillIds?: number[];
  model?: string;
  /** A label, or the start of a digest. */
  version?: string;
  /** Verdicts and their evidence are most of a trial's size, so they come only when asked for. */
  criteria?: boolean;
  /** The untrusted trials instead of the trusted ones. */
  untrusted?: boolean;
}

const VERSION = sql`coalesce(version, assumed_version)`;

export function trialsMatching({ skillIds, model, version, untrusted }: TrialFilter): SQL {
  const conditions = [
    untrusted ? sql`not ${isTrusted("trials")}` : isTrusted("trials"),
    skillIds && sql`skill_ids && ${arrayOf("int", skillIds)}`,
    model === undefined ? undefined : sql`trials.model = ${model}`,
    // A baseline is the same whatever the version, so it pairs with each.
    version === undefined
      ? undefined
      : sql`(condition = 'without_skill' or ${VERSION} = ${version}
             or (length(${VERSION}) = 64 and starts_with(${VERSION}, ${version}) and ${version.length >= 7}::boolean))`,
  ];
  return sql.join(
    conditions.filter((condition) => condition !== undefined),
    sql` and `,
  );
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

/** The trials that count, as the arithmetic takes them, with the price table filling in unknown costs. */
export async function loadTrials(db: Db, filter: TrialFilter = {}): Promise<LoadedTrials> {
  const found = await rows<Omit<LoadedTrial, "skills"> & { setAside: keyof SetAside | null }>(
    db,
    sql`select task, title, to_jsonb(skill_ids) as "skillIds", agent, trials.model, judge, condition, error, domain, solve,
               goal_completion as "goalCompletion", instruction_following as "instructionFollowing",
               total_tokens as "totalTokens", duration_ms as "durationMs", skill_used as "skillUsed", ${VERSION} as version,
               coalesce(${REPORTED_COST}, ${PRICED}, cost_usd) as "costUsd",
               (extract(epoch from at) * 1000)::float8 as "judgeSince",
               case when ${isWithdrawn("trials")} then 'withdrawn' when edition <> current_edition then 'superseded' end as "setAside",
               ${filter.criteria ? sql`coalesce(criteria, '[]')` : sql`'[]'::jsonb`} as criteria
        from trials left join model_prices on model_prices.model = trials.model
          left join (${currentEditions(filter)}) editions using (skill_ids, task)
        where ${trialsMatching(filter)} order by at, trials.id, key_id`,
  );
  const labels = await skillLabels(
    db,
    found.flatMap((trial) => trial.skillIds),
  );
  const [trials, setAside, since] = [[] as LoadedTrial[], {} as SetAside, new Map<string, number | undefined>()];
  for (const { setAside: why, ...trial } of found) {
    const judging = `${trial.skillIds} ${trial.judge}`;
    if (why) setAside[why] = (setAside[why] ?? 0) + 1;
    else if (!since.has(judging)) since.set(judging, trial.judgeSince);
    if (!why) trials.push({ ...trial, judgeSince: since.get(judging), skills: slugsOf(labels, trial.skillIds) });
  }
  return { trials: withoutRepaired(trials), labels, setAside };
}

/** The paired tasks. One whose trials name no domain takes that of its first skill that has one. */
export function pairsOf({ trials, labels }: LoadedTrials): TaskPair[] {
  const domains = new Map([...labels.values()].map((label) => [label.slug, label.domain]));
  return pairTrials(trials).map((pair) => ({
    ...pair,
    domain: pair.domain ?? pair.skills.map((skill) => domains.get(skill)).find(Boolean) ?? null,
  }));
}
