import type { Context } from "../context";
import type { TriggerPlan } from "../triggers/plan";
import type { Outline, Reason } from "./plan";
import { promptBench } from "./prompt-bench";
import { search } from "./search";
import { taskBench } from "./task-bench";

export interface ImprovementPlan {
  outline: Outline;
  reasons: Reason[];
  /** Only for a description. */
  triggers?: TriggerPlan;
}

/** The pipeline's work for an improvement. */
export function improve(context: Context, { outline, reasons, triggers }: ImprovementPlan): Promise<void> {
  return triggers
    ? search(context, promptBench(context, triggers), outline, reasons)
    : search(context, taskBench(context), outline, reasons);
}
