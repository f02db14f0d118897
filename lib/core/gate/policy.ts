import type { Dimension } from "../quality/quality";

export const DEFAULT_DEPLOYMENT = "default";
export const RANK_BY = ["quality", "results"] as const;
export const ENFORCEMENTS = ["off", "warn", "block"] as const;
export const UNKNOWN_SKILLS = ["allow", "block"] as const;
export const FEED_MODES = ["approved", "admitted"] as const;
export const LARGEST_ROLLOUT_SHARE = 0.5;
export const LONGEST_ROLLOUT_DAYS = 365;
export const PRESETS = { research: 0.4, standard: 0.6, regulated: 0.8 } as const;
export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** A composite alone lets four good dimensions carry an unsafe one. A serious safety finding costs 0.15 or more. */
const PRESET_FLOORS: Record<PresetName, Policy["floors"]> = {
  research: {},
  standard: { safety: 0.5 },
  regulated: { safety: 0.9, executability: 0.6 },
};

export function presetPolicy(name: PresetName): Pick<Policy, "minQuality" | "floors"> {
  return { minQuality: PRESETS[name], floors: { ...PRESET_FLOORS[name] } };
}

/** Such as "0.8, with floors: safety 0.9". */
export function describePreset(name: PresetName): string {
  const floors = Object.entries(PRESET_FLOORS[name]).map((floor) => floor.join(" "));
  return `${PRESETS[name]}, with ${floors.length > 0 ? `floors: ${floors.join(", ")}` : "no floors"}`;
}

/** As an exception's `version`: the whole skill, with its later versions. */
export const ALL_VERSIONS = "all";

export interface Exception {
  action: "admit" | "block";
  /** For `ALL_VERSIONS`, the skill's first version, which finds the skill whatever it is renamed to. */
  versionId: number;
  /** The skill's id and the version's digest when the exception was made, for people to read. */
  skill: string;
  version: string;
  reason: string;
}

/** A policy holds one exception for each of these. */
export function exceptionKey({ versionId, version }: Pick<Exception, "versionId" | "version">): string {
  return version === ALL_VERSIONS ? `skill of ${versionId}` : String(versionId);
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
  /** What a connected machine does about an installed skill that the policy holds back. */
  enforce: (typeof ENFORCEMENTS)[number];
  /** Whether that includes skills that the catalog lacks. */
  unknownSkills: (typeof UNKNOWN_SKILLS)[number];
  /** Machines may send prompts, to be told of a fitting skill. */
  suggestions: boolean;
  /** A version that would replace a served one first goes to this share of machine-days. */
  rolloutShare: number | null;
  /** How long a rollout runs with no verdict before a curator is asked. */
  rolloutDays: number;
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
  enforce: "off",
  unknownSkills: "allow",
  suggestions: false,
  rolloutShare: null,
  rolloutDays: 14,
  exceptions: [],
};

/** What differs between two policies, a phrase for each thing. */
export function describeChanges(before: Policy, after: Policy): string[] {
  const settings = ({ floors, exceptions: _, ...rest }: Policy): Record<string, unknown> => ({
    ...rest,
    ...Object.fromEntries(Object.entries(floors).map(([dimension, floor]) => [`${dimension} floor`, floor])),
  });
  const [was, is] = [settings({ ...DEFAULT_POLICY, ...before }), settings({ ...DEFAULT_POLICY, ...after })];
  const missingFrom = (others: Exception[]) => (one: Exception) =>
    !others.some(
      (other) =>
        exceptionKey(other) === exceptionKey(one) && other.action === one.action && other.reason === one.reason,
    );
  return [
    ...Object.keys({ ...was, ...is })
      .filter((key) => was[key] !== is[key])
      .map((key) => `${key} ${was[key] ?? "none"} → ${is[key] ?? "none"}`),
    ...before.exceptions.filter(missingFrom(after.exceptions)).map(({ skill }) => `exception for ${skill} removed`),
    ...after.exceptions
      .filter(missingFrom(before.exceptions))
      .map(
        (one) => `${one.action} ${one.version === ALL_VERSIONS ? "every version of " : ""}${one.skill}: ${one.reason}`,
      ),
  ];
}
