import type { Db } from "@/db/connection";
import { improve } from "../improve/improve";
import type { Work } from "../run-pipeline";
import type { TriggerPlan } from "../triggers/plan";
import { testTriggers } from "../triggers/test-triggers";
import { loadLibrary } from "./library";
import type { Evaluation, TriggerBrief } from "./records";

async function triggerPlan(
  db: Db,
  { library: shelf, outline, prompts, queries, count }: TriggerBrief,
): Promise<TriggerPlan> {
  const library = await loadLibrary(db, shelf);
  return { prompts, queries, count, library, tested: library.filter(({ name }) => outline.tested.includes(name)) };
}

/** What the pipeline does for an evaluation of this kind. A delta is its default. */
export async function workOf(db: Db, { kind, brief }: Evaluation): Promise<Work | undefined> {
  const triggers = brief?.triggers && (await triggerPlan(db, brief.triggers));
  const improvement = brief?.improvement;
  if (improvement) return (context) => improve(context, { ...improvement, triggers });
  return kind === "triggers" && triggers ? (context) => testTriggers(context, triggers) : undefined;
}
