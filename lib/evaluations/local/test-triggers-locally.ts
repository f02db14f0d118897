import { cautionsOf } from "../resolve-settings";
import { estimateTriggers } from "../triggers/estimate";
import { outlineOf, type TriggerPlan } from "../triggers/plan";
import { promptLine } from "../triggers/prompts";
import { promptsIn, type TriggerReport, triggerProgress, triggerResults } from "../triggers/report";
import { testTriggers } from "../triggers/test-triggers";
import type { CaseRun } from "./evaluate-locally";
import { writeCases } from "./out-folder";
import { runInFolder } from "./run-in-folder";

/** Runs a trigger test with no server, and writes its prompts for later tests to use. */
export async function testTriggersLocally(
  plan: TriggerPlan,
  { onProgress, onCases, ...run }: CaseRun,
): Promise<TriggerReport> {
  const [{ settings, prices }, outline] = [run, outlineOf(plan)];
  const { standing, steps } = await runInFolder({
    ...run,
    // Runs depend on the library alone, so they are filed in one place whichever skills are under test.
    subjects: plan.library.slice(0, 1),
    work: (context) => testTriggers(context, plan),
    onSteps: (_, met) => onProgress?.("triggers", triggerProgress(met, outline, settings)),
  });
  const report: TriggerReport = {
    ...standing,
    cautions: cautionsOf(settings, { judged: false }),
    estimate: estimateTriggers(plan, settings, prices),
    ...triggerResults(steps, outline, settings),
  };
  const made = plan.prompts ? [] : promptsIn(steps);
  if (made?.length) {
    const file = await writeCases(run.out, "prompts", made.map(promptLine).join(""));
    onCases?.(file);
  }
  return report;
}
