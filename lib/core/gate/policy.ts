import type { Dimension } from "../quality/quality";

export const DEFAULT_DEPLOYMENT = "default";
export const RANK_BY = ["quality", "results"] as const;
export const FEED_MODES = ["approved", "admitted"] as const;
export const PRESETS = { research: 0.4, standard: 0.6, regulated: 0.8 } as const;

export interface Exception {
  action: "admit" | "block";
  versionId: number;
  /** The skill's id and the version's digest when the exception was made, for people to read. */
  skill: string;
  version: string;
  reason: string;
}

/** Thresholds are fractions here, as users write them; the gate compares them in thousandths. */
export interface Policy {
  minQuality: number;
  topK: number;
  floors: Partial<Record<Dimension, number>>;
  minExecutionScore: number | null;
  rankBy: (typeof RANK_BY)[number];
  /** Refuse skills whose Skill Delta verdict is `hurts`. */
  refuseHurts: boolean;
  requireCleanScan: boolean;
  feed: (typeof FEED_MODES)[number];
  exceptions: Exception[];
}

export const DEFAULT_POLICY: Policy = {
  minQuality: PRESETS.standard,
  topK: 3,
  floors: {},
  minExecutionScore: null,
  rankBy: "quality",
  refuseHurts: false,
  requireCleanScan: false,
  feed: "approved",
  exceptions: [],
};

/** What differs between two policies, a phrase for each thing. */
export function describeChanges(before: Policy, after: Policy): string[] {
  const settings = ({ floors, exceptions: _, ...rest }: Policy): Record<string, unknown> => ({
    ...rest,
    ...Object.fromEntries(Object.entries(floors).map(([dimension, floor]) => [`${dimension} floor`, floor])),
  });
  const [was, is] = [settings(before), settings(after)];
  const missingFrom = (others: Exception[]) => (one: Exception) =>
    !others.some(
      (other) => other.versionId === one.versionId && other.action === one.action && other.reason === one.reason,
    );
  return [
    ...Object.keys({ ...was, ...is })
      .filter((key) => was[key] !== is[key])
      .map((key) => `${key} ${was[key] ?? "none"} → ${is[key] ?? "none"}`),
    ...before.exceptions.filter(missingFrom(after.exceptions)).map(({ skill }) => `exception for ${skill} removed`),
    ...after.exceptions
      .filter(missingFrom(before.exceptions))
      .map((one) => `${one.action} ${one.skill}: ${one.reason}`),
  ];
}
