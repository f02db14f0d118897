import { type DeltaFigures, figuresOf } from "./delta";
import type { TaskPair } from "./pairs";
import { compareNames, groupsOf } from "./trial";

export const GROUPINGS = ["model", "domain", "skill"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export type DeltaGroup = Pick<TaskPair, "agent" | "model" | "judge"> &
  DeltaFigures & { skill?: string; domain?: string | null; joint: boolean };

function labelsOf(pair: TaskPair, grouping: Grouping): Pick<DeltaGroup, "skill" | "domain">[] {
  if (grouping === "skill") return pair.skills.map((skill) => ({ skill }));
  return [grouping === "domain" ? { domain: pair.domain } : {}];
}

/** Figures for each agent, model and judge, split further by domain or skill where asked. */
export function groupDeltas(pairs: TaskPair[], grouping: Grouping): DeltaGroup[] {
  const labelled = pairs.flatMap((pair) =>
    labelsOf(pair, grouping).map((label) => ({
      pair,
      labels: { agent: pair.agent, model: pair.model, judge: pair.judge, ...label },
    })),
  );
  return groupsOf(labelled, (item) => item.labels)
    .flatMap((group): DeltaGroup[] => {
      const figures = figuresOf(group.map((item) => item.pair));
      const joint = group.some((item) => item.pair.skills.length > 1);
      return figures ? [{ ...group[0].labels, ...figures, joint }] : [];
    })
    .sort(
      (a, b) =>
        compareNames(a.skill ?? a.domain ?? null, b.skill ?? b.domain ?? null) ||
        compareNames(a.agent, b.agent) ||
        compareNames(a.model, b.model) ||
        compareNames(a.judge, b.judge),
    );
}
