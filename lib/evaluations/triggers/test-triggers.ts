import { AppError } from "@/lib/common/errors";
import { type Context, inParallel, record } from "../context";
import type { Prompt } from "../step-schemas";
import { runPrompts } from "./choose";
import type { Installed } from "./library";
import type { TriggerPlan } from "./plan";
import { promptsFor } from "./write-prompts";

export async function settlePrompts(context: Context, plan: TriggerPlan): Promise<Prompt[]> {
  const { tested, library, count } = plan;
  const queries = plan.queries && new Map(plan.queries);
  const make = (skill: Installed): Promise<Prompt[]> =>
    promptsFor(context, skill, { library, count, queries: queries && (queries.get(skill.name) ?? []) });
  const prompts = plan.prompts ?? (await inParallel(context, tested, make)).flat();
  if (prompts.length === 0) throw new AppError("invalid", "The model gave no prompt that could be used.");
  return (await record(context, "prompts", { prompts })).prompts;
}

/** A trigger test. It runs once for the whole library, so its steps are filed under the first skill. */
export async function testTriggers(context: Context, plan: TriggerPlan): Promise<void> {
  await runPrompts(context, plan.library, await settlePrompts(context, plan));
}
