import { quote } from "@/lib/common/text";
import { tokensOf } from "@/lib/common/tokens";
import type { Run } from "./run";

const TOKEN_COUNTS = ["inputTokens", "outputTokens", "totalTokens", "inheritedTokens"] as const;
const COUNTS = ["durationMs", ...TOKEN_COUNTS, "costUsd"] as const;
const LABELS = [
  "source",
  "model",
  "agent",
  "version",
  "deployment",
  "machine",
  "invokedBy",
  "asked",
  "interrupted",
] as const;
const VERDICT = ["success", "verified", "decidedBy", "rating", "reason"] as const;

export type Merge =
  { outcome: "duplicate" } | { outcome: "updated"; run: Run } | { outcome: "conflict"; field: string; message: string };

/** What a record does to the stored run with its id. */
export type MergeRule = (stored: Run, sent: Run) => Merge;

const nulls = (fields: readonly (keyof Run)[]): Partial<Run> =>
  Object.fromEntries(fields.map((field) => [field, null]));

/** A judge that could not tell has said nothing that should stand in the way of an outcome. */
function withoutAbstention(stored: Run, sent: Run): Run {
  const abstained = stored.success === null && stored.decidedBy === "judge" && sent.success !== null;
  return abstained ? { ...stored, decidedBy: null, reason: stored.rating === null ? null : stored.reason } : stored;
}

/** For logs: a record may fill what is missing and, while the outcome is unknown, raise counts. */
export const mergeRun: MergeRule = (before, sent) => {
  const stored = withoutAbstention(before, sent);
  if (stored.skillId !== sent.skillId && (sent.loggedName === null || sent.loggedName !== stored.loggedName)) {
    return {
      outcome: "conflict",
      field: "skill",
      message: `differs from the stored run ${quote(stored.id)}, which is of another skill`,
    };
  }
  const gains: Partial<Record<keyof Run, unknown>> = {};
  for (const field of [...VERDICT, ...LABELS, ...COUNTS]) {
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
};

/** More tokens means that the witness saw more of the use. Of two that saw as much, one may know what the skill's own text took. */
function sawMore(sent: Run, stored: Run): boolean {
  const [got, had] = [tokensOf(sent), tokensOf(stored)];
  if (got === null || had === null) return had === null;
  if (got !== had) return got > had;
  return sent.inheritedTokens !== null && sent.inheritedTokens < (stored.inheritedTokens ?? Number.POSITIVE_INFINITY);
}

/**
 * For a use that a hook, a transcript, telemetry and the agent itself may all have seen, in any order. The agent reports
 * before it answers, so counts may still grow after the outcome. Only another outcome or skill is a conflict.
 */
export const mergeSighting: MergeRule = (stored, sent) => {
  const isOverruled = sent.decidedBy === "judge" && stored.success !== null;
  const isReplaced = tokensOf(sent) !== null && sawMore(sent, stored);
  const larger = (["durationMs", "costUsd"] as const).filter(
    (field) => (sent[field] ?? 0) > (stored[field] ?? -1) && sent[field] !== null,
  );
  const replaced = [...larger, ...(isReplaced ? TOKEN_COUNTS : [])];
  const kept = [...COUNTS, ...LABELS, "decidedBy", "reason"] as const;
  const open = withoutAbstention(stored, sent);
  const ignored = kept.filter((field) => open[field] !== null && !(replaced as string[]).includes(field));
  // Token counts go together: one witness's total would displace another's input and output.
  const others = !isReplaced && tokensOf(stored) !== null ? TOKEN_COUNTS : [];
  return mergeRun(
    { ...open, ...nulls(replaced) },
    { ...sent, ...nulls([...ignored, ...others, ...(isOverruled ? VERDICT : [])]) },
  );
};
