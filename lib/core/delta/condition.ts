import type { Condition } from "./trial";

const NAMES: [Condition, RegExp][] = [
  ["with_skill", /^(with|withskills?|newskill|skill|skilled|withplugin|treatment)$/],
  ["without_skill", /^(without|withoutskills?|noskills?|withoutplugin|baseline|control)$/],
  ["old_skill", /^(old|oldskill|previousskill|witholdskill)$/],
  ["unprompted", /^(unprompted|installednotmentioned)$/],
];

/** The sign of a delta follows these names, never the order in which a file lists them. */
export function conditionNamed(name: string): Condition | null {
  const letters = name.toLowerCase().replace(/[\s_-]/g, "");
  return NAMES.find(([, pattern]) => pattern.test(letters))?.[0] ?? null;
}
