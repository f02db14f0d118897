import { sql } from "drizzle-orm";
import { isoTime } from "@/db/expressions";
import { executions } from "@/db/schema/runs";
import type { Columns } from "@/db/unnest";
import { quote } from "@/lib/common/text";
import type { ExecutionRecord } from "./record";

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
};

export const ISO_AT = isoTime(executions.at);
export const TOKENS = sql<
  number | null
>`coalesce(${executions.totalTokens}, ${executions.inputTokens} + ${executions.outputTokens})`;

/** Selects a Run from `executions`. */
export const RUN = sql`key_id as "keyId", id, skill_id as "skillId", ${ISO_AT} as at, trusted, success, verified, source,
  duration_ms as "durationMs", input_tokens as "inputTokens", output_tokens as "outputTokens",
  total_tokens as "totalTokens", cost_usd as "costUsd", model, agent, version, deployment, rating,
  rating_skipped as "ratingSkipped", reason, logged_name as "loggedName"`;

const COUNTS = ["durationMs", "inputTokens", "outputTokens", "totalTokens", "costUsd"] as const;
const FACTS = ["success", "verified", "source", "model", "agent", "version", "deployment", "rating", "reason"] as const;

export type Merge =
  { outcome: "duplicate" } | { outcome: "updated"; run: Run } | { outcome: "conflict"; field: string; message: string };

/** What a record does to the stored run with its id. */
export function mergeRun(stored: Run, sent: Run): Merge {
  if (stored.skillId !== sent.skillId && (sent.loggedName === null || sent.loggedName !== stored.loggedName)) {
    return {
      outcome: "conflict",
      field: "skill",
      message: `differs from the stored run ${quote(stored.id)}, which is of another skill`,
    };
  }
  const gains: Partial<Record<keyof Run, unknown>> = {};
  for (const field of [...FACTS, ...COUNTS]) {
    const [had, got] = [stored[field], sent[field]];
    if (got === null || got === had) continue;
    const isCount = (COUNTS as readonly string[]).includes(field);
    if (had === null || (isCount && stored.success === null && got > had)) gains[field] = got;
    // An earlier snapshot of an open run, sent again, adds nothing.
    else if (!(isCount && sent.success === null && got < had)) {
      return {
        outcome: "conflict",
        field,
        message: `${quote(got)} conflicts with the stored run ${quote(stored.id)}, which has ${quote(had)}`,
      };
    }
  }
  if (Object.keys(gains).length === 0) return { outcome: "duplicate" };
  return {
    outcome: "updated",
    run: { ...stored, ...gains, ratingSkipped: stored.ratingSkipped && !gains.rating } as Run,
  };
}
