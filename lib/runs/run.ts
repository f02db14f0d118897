import { sql } from "drizzle-orm";
import { isoTime } from "@/db/expressions";
import { executions } from "@/db/schema/runs";
import type { Columns } from "@/db/unnest";
import { tokensOf } from "@/lib/common/tokens";
import type { Decider, ExecutionRecord } from "./record";

type Reported = { [Field in keyof ExecutionRecord]-?: Exclude<ExecutionRecord[Field], undefined> };

/** A row of `executions`. */
export interface Run extends Omit<Reported, "id" | "skill" | "at"> {
  id: string;
  keyId: number;
  skillId: number;
  /** ISO 8601. */
  at: string;
  trusted: boolean;
  ratingSkipped: boolean;
  loggedName: string | null;
}

export const RUN_COLUMNS: Columns<Run> = {
  key_id: ["int", (run) => run.keyId],
  id: ["text", (run) => run.id],
  skill_id: ["int", (run) => run.skillId],
  at: ["timestamptz", (run) => run.at],
  trusted: ["boolean", (run) => run.trusted],
  success: ["boolean", (run) => run.success],
  verified: ["boolean", (run) => run.verified],
  source: ["text", (run) => run.source],
  duration_ms: ["bigint", (run) => run.durationMs],
  input_tokens: ["bigint", (run) => run.inputTokens],
  output_tokens: ["bigint", (run) => run.outputTokens],
  total_tokens: ["bigint", (run) => run.totalTokens],
  cost_usd: ["float8", (run) => run.costUsd],
  model: ["text", (run) => run.model],
  agent: ["text", (run) => run.agent],
  version: ["text", (run) => run.version],
  deployment: ["text", (run) => run.deployment],
  rating: ["smallint", (run) => run.rating],
  rating_skipped: ["boolean", (run) => run.ratingSkipped],
  reason: ["text", (run) => run.reason],
  logged_name: ["text", (run) => run.loggedName],
  machine: ["text", (run) => run.machine],
  invoked_by: ["text", (run) => run.invokedBy],
  inherited_tokens: ["bigint", (run) => run.inheritedTokens],
  decided_by: ["text", (run) => run.decidedBy],
  asked: ["text", (run) => run.asked],
  interrupted: ["boolean", (run) => run.interrupted],
};

export const ISO_AT = isoTime(executions.at);
export const BILLED_TOKENS = sql<
  number | null
>`coalesce(${executions.totalTokens}, ${executions.inputTokens} + ${executions.outputTokens})`;
/** What the score counts. `least` ignores nulls, so a run with no count stays unknown. */
export const TOKENS = sql<
  number | null
>`(${BILLED_TOKENS} - least(${BILLED_TOKENS}, coalesce(${executions.inheritedTokens}, 0)))`;
export const DECIDER = sql<Decider | null>`coalesce(${executions.decidedBy}, case when ${executions.verified} then 'check' end)`;

/** Selects a Run from `executions`. */
export const RUN = sql`key_id as "keyId", id, skill_id as "skillId", ${ISO_AT} as at, trusted, success, verified, source,
  duration_ms as "durationMs", input_tokens as "inputTokens", output_tokens as "outputTokens",
  total_tokens as "totalTokens", cost_usd as "costUsd", model, agent, version, deployment, rating,
  rating_skipped as "ratingSkipped", reason, logged_name as "loggedName", machine, invoked_by as "invokedBy",
  inherited_tokens as "inheritedTokens", decided_by as "decidedBy", asked, interrupted`;

/** `TOKENS`, for a run in memory. */
export function ownTokens(run: Run): number | null {
  const billed = tokensOf(run);
  return billed === null ? null : Math.max(0, billed - (run.inheritedTokens ?? 0));
}

/** `DECIDER`, for a run in memory. */
export function deciderOf(run: Run): Decider | null {
  return run.decidedBy ?? (run.verified ? "check" : null);
}
