import { clip } from "../clip";
import type { Context } from "../context";
import type { Prompt } from "../step-schemas";
import { runPrompts } from "../triggers/choose";
import { labelRuns, type PromptRun } from "../triggers/figures";
import { installed } from "../triggers/library";
import type { TriggerPlan } from "../triggers/plan";
import { settlePrompts } from "../triggers/test-triggers";
import type { Arm, Bench, Scored } from "./bench";
import { balanced } from "./plan";
import type { Clue } from "./schemas";

const MOST_CLUES = 40;
const UNMEASURED = { model: null, judge: null, domain: null, totalTokens: null, costUsd: null, durationMs: null };

/** A run scores 100 if it loaded the skill just when it should. */
export function promptBench(context: Context, plan: TriggerPlan): Bench<Prompt> {
  const { id, name } = context.subject;

  async function run(prompts: Prompt[], { subject, variant }: Arm): Promise<PromptRun[]> {
    const library = plan.library.map((skill) => (skill.name === name ? installed(subject) : skill));
    return labelRuns(prompts, await runPrompts(context, library, prompts, variant), [name]);
  }

  function clueOf({ prompt, outcome, fired }: PromptRun): Clue {
    const rivals = plan.library.filter((skill) => skill.name !== name && fired?.includes(skill.name));
    const instead = rivals.length > 0 ? `, and ${rivals.map((rival) => rival.name).join(", ")} was` : "";
    const what = outcome === "missed" ? `It was not loaded${instead}` : "It was loaded wrongly";
    const detail = { loadedInstead: rivals.map((rival) => [rival.name, clip(rival.description, 1024)]) };
    return { kind: "trigger", summary: `${what}, for: ${clip(prompt, 1000)}`, detail };
  }

  return {
    source: [plan.prompts ?? plan.queries ?? plan.count, plan.library.map(({ digest }) => digest)],
    cases: async () => balanced(await settlePrompts(context, plan), name),
    nameOf: ({ prompt }) => prompt,
    titleOf: ({ prompt, expected }) =>
      `${expected.includes(name) ? "Should" : "Should not"} load: ${clip(prompt, 300)}`,
    textsOf: ({ prompt }) => [prompt],
    async learn(prompts) {
      const runs = await run(prompts, { subject: context.subject });
      if (runs.every(({ error }) => error)) return null;
      const clues = runs.filter(({ outcome }) => outcome === "missed" || outcome === "wrong").map(clueOf);
      return [...new Map(clues.map((clue) => [clue.summary, clue])).values()].slice(0, MOST_CLUES);
    },
    async measure(prompts, arms) {
      const scored: Scored[] = [];
      for (const arm of arms)
        for (const { prompt, solver, outcome, error } of await run(prompts, arm))
          scored.push({
            ...{ ...UNMEASURED, task: prompt, skills: [id], agent: solver, error, variant: arm.variant },
            condition: "with_skill",
            goalCompletion: outcome === "right" ? 100 : 0,
            instructionFollowing: null,
          });
      return scored;
    },
  };
}
