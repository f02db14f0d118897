import type { Price } from "@/lib/trials/prices";
import { isCommand } from "../agents/agent-name";
import { type Estimate, generatorLine, type Line, totalOf } from "../estimate";
import { CHARS_A_TOKEN } from "../meter";
import type { Settings } from "../settings";
import { CLIENT_CHARS, turnsToChoose } from "./choosers";
import { outlineOf, type PromptPlan } from "./plan";

export type Listed = { name: string; description: string };

/** Assumed: the built-in solver's instructions and a prompt; and the turns that a run takes. */
const [OWN_CHARS, TYPICAL_TURNS] = [2000, 2];

/** For each solver to run so many prompts, with the library's descriptions in every call. */
export function choiceLines(settings: Settings, library: Listed[], prompts: number): Line[] {
  const listing = library.reduce((chars, { name, description }) => chars + name.length + description.length + 30, 0);
  return settings.solvers.map((agent) => {
    const chars = listing + (isCommand(agent) ? CLIENT_CHARS : OWN_CHARS);
    return {
      agent,
      count: prompts * settings.repeats,
      turns: isCommand(agent) ? 1 : turnsToChoose(settings),
      usage: { inputTokens: TYPICAL_TURNS * Math.ceil(chars / CHARS_A_TOKEN), outputTokens: 200 },
    };
  });
}

export function estimateTriggers(
  plan: PromptPlan & { tested: Listed[]; library: Listed[] },
  settings: Settings,
  prices: Price[],
): Estimate {
  const { planned: prompts, tested } = outlineOf(plan);
  const lines = [
    generatorLine(settings, plan.prompts ? 0 : tested.length),
    ...choiceLines(settings, plan.library, prompts),
  ];
  const runs = prompts * settings.repeats * settings.solvers.length;
  return { skills: tested.length, tasks: 0, solves: 0, prompts, runs, ...totalOf(lines, prices) };
}
