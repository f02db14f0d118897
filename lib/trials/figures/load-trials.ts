import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import type { JudgedTrial } from "@/lib/core/delta/criteria";
import { pairTrials, type TaskPair } from "@/lib/core/delta/pairs";
import { type SkillLabels, skillLabels, slugsOf } from "../skill-labels";
import { isTrusted } from "../trust";

export type LoadedTrial = JudgedTrial & {
  skillIds: number[];
  title: string | null;
  version: string | null;
  solve: string | null;
  skillUsed: boolean | null;
};
export type LoadedTrials = { trials: LoadedTrial[]; labels: SkillLabels };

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

/** Trials as the arithmetic takes them, with the price table filling in unknown costs. */
export async function loadTrials(db: Db, filter: TrialFilter = {}): Promise<LoadedTrials> {
  const found = await rows<Omit<LoadedTrial, "skills">>(
    db,
    sql`select task, title, to_jsonb(skill_ids) as "skillIds", agent, trials.model, judge, condition, error, domain, solve,
               goal_completion as "goalCompletion", instruction_following as "instructionFollowing",
               total_tokens as "totalTokens", duration_ms as "durationMs", skill_used as "skillUsed", ${VERSION} as version,
               coalesce(cost_usd, (input_tokens * input_usd + output_tokens * output_usd) / 1e6) as "costUsd",
               ${filter.criteria ? sql`coalesce(criteria, '[]')` : sql`'[]'::jsonb`} as criteria
        from trials left join model_prices on model_prices.model = trials.model
        where ${trialsMatching(filter)} order by at, trials.id, key_id`,
  );
  const labels = await skillLabels(
    db,
    found.flatMap((trial) => trial.skillIds),
  );
  return { trials: found.map((trial) => ({ ...trial, skills: slugsOf(labels, trial.skillIds) })), labels };
}

/** The paired tasks. One whose trials name no domain takes that of its first skill that has one. */
export function pairsOf({ trials, labels }: LoadedTrials): TaskPair[] {
  const domains = new Map([...labels.values()].map((label) => [label.slug, label.domain]));
  return pairTrials(trials).map((pair) => ({
    ...pair,
    domain: pair.domain ?? pair.skills.map((skill) => domains.get(skill)).find(Boolean) ?? null,
  }));
}
