import { plural } from "@/lib/common/text";
import type { Price } from "@/lib/trials/prices";
import { type Estimate, generatorCalls, generatorLine, type Line, solveLines, totalOf } from "../estimate";
import { proposerOf, type Settings } from "../settings";
import type { Subject } from "../subject";
import { choiceLines, type Listed } from "../triggers/estimate";
import type { PromptPlan } from "../triggers/plan";
import { CANDIDATES, type Outline, outlineOfPrompts, outlineOfTasks } from "./plan";
import { leastProvableGain } from "./power";
import { type Sizes, sizesOf } from "./split";
import { powerWarning } from "./words";

/** Assumed: the skill and its evidence in, and a few edits out. */
const PROPOSAL = { inputTokens: 20_000, outputTokens: 2000 };

export const canProve = ({ isPassOrFail }: Outline, heldOut: number): boolean =>
  leastProvableGain(heldOut, isPassOrFail) !== null;

/** How many times each part's cases are run by one solver, once. Tasks are also learnt from without the skill. */
export function runsOfParts({ target }: Outline, { learn, choose, test }: Sizes, candidates = CANDIDATES): Sizes {
  return { learn: learn * (target === "instructions" ? 2 : 1), choose: choose * (candidates + 1), test: 2 * test };
}

function planOf(outline: Outline, settings: Settings): { isRun: boolean; runs: number; proposal: Line } {
  const sizes = sizesOf(outline.cases);
  const [isRun, { learn, choose, test }] = [canProve(outline, sizes.test), runsOfParts(outline, sizes)];
  const proposal = { agent: proposerOf(settings), count: Number(isRun), turns: 1, usage: PROPOSAL };
  return { isRun, runs: isRun ? learn + choose + test : 0, proposal };
}

/** For one round in which every candidate is run. */
export function estimateInstructions(
  subject: Pick<Subject, "suite" | "guidance">,
  settings: Settings,
  prices: Price[],
): Estimate {
  const outline = outlineOfTasks(subject, settings);
  const { isRun, runs, proposal } = planOf(outline, settings);
  const solves = runs * settings.repeats * settings.solvers.length;
  const writing = generatorLine(settings, isRun ? generatorCalls(subject, settings) : 0);
  const total = totalOf([writing, proposal, ...solveLines(settings, solves)], prices);
  return { skills: 1, tasks: outline.cases, solves, ...total, warnings: [powerWarning(outline)] };
}

export function estimateDescription(
  plan: PromptPlan & { library: Listed[] },
  skill: string,
  settings: Settings,
  prices: Price[],
): Estimate {
  const outline = outlineOfPrompts(plan, skill, settings);
  const { isRun, runs, proposal } = planOf(outline, settings);
  const writing = generatorLine(settings, Number(isRun && outline.isGenerated));
  const total = totalOf([writing, proposal, ...choiceLines(settings, plan.library, runs)], prices);
  const spare = (plan.prompts?.length ?? outline.cases) - outline.cases;
  const leftOut = `Left out: ${plural(spare, "prompt")}, so that as many should load ${skill} as should not.`;
  return {
    ...{ skills: 1, tasks: 0, solves: 0, prompts: outline.cases, ...total },
    runs: runs * settings.repeats * settings.solvers.length,
    warnings: [...(spare > 0 ? [leftOut] : []), powerWarning(outline)],
  };
}
