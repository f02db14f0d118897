import type { ScoredTrial } from "./trial";

export type VersionedTrial = ScoredTrial & { version: string | null };

export const OLD_SKILL_VERSION = "old_skill";
export const UNKNOWN_VERSION = "unknown";

/** The version that a trial's solver was told to use; null for the conditions that were told of none. */
export function versionUsed(trial: VersionedTrial): string | null {
  if (trial.condition === "old_skill") return trial.version ?? OLD_SKILL_VERSION;
  return trial.condition === "with_skill" ? (trial.version ?? UNKNOWN_VERSION) : null;
}

/** Recasts one version as the with-skill side and another as the baseline, so that the usual arithmetic compares them. */
export function versionsAsConditions<T extends VersionedTrial>(
  trials: readonly T[],
  version: string,
  against: string,
): T[] {
  return trials.flatMap((trial): T[] => {
    const used = versionUsed(trial);
    if (used === version) return [{ ...trial, condition: "with_skill" }];
    return used === against ? [{ ...trial, condition: "without_skill" }] : [];
  });
}
