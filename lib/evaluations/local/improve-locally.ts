import type { Estimate } from "../estimate";
import { type ImprovementPlan, improve } from "../improve/improve";
import { type ImprovementReport, improvementProgress, improvementResults } from "../improve/report";
import { cautionsOf } from "../resolve-settings";
import type { Subject } from "../subject";
import type { LocalRun } from "./evaluate-locally";
import { writePatch } from "./patch-file";
import { runInFolder } from "./run-in-folder";

/** Runs an improvement with no server, and writes the patch if it is proven. It never changes the skill. */
export async function improveLocally(
  plan: ImprovementPlan & { subject: Subject; estimate: Estimate },
  { onProgress, ...run }: Omit<LocalRun, "subjects">,
): Promise<ImprovementReport> {
  const [{ subject, outline, estimate }, { settings }] = [plan, run];
  const { standing, steps } = await runInFolder({
    ...run,
    subjects: [subject],
    work: (context) => improve(context, plan),
    onSteps: (skill, met) => onProgress?.(skill, improvementProgress(met, outline, settings)),
  });
  const results = improvementResults(steps, outline, settings);
  await writePatch(run.out, results.patch);
  const cautions = cautionsOf(settings, { judged: !plan.triggers });
  return { ...standing, cautions, estimate, skill: subject.id, version: subject.digest, ...results, proposal: null };
}
