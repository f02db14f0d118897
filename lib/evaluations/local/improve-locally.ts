import { jsonLine } from "@/lib/trials/export-data-set";
import type { Estimate } from "../estimate";
import { type ImprovementPlan, improve } from "../improve/improve";
import { type ImprovementReport, improvementProgress, improvementResults } from "../improve/report";
import { cautionsOf } from "../resolve-settings";
import { outputsOf } from "../step-schemas";
import type { Subject } from "../subject";
import { promptLine } from "../triggers/prompts";
import type { CaseRun } from "./evaluate-locally";
import { portable, writeCases } from "./out-folder";
import { writePatch } from "./patch-file";
import { runInFolder } from "./run-in-folder";

/** Runs an improvement with no server, and writes the patch if it is proven. It never changes the skill. */
export async function improveLocally(
  plan: ImprovementPlan & { subject: Subject; estimate: Estimate },
  { onProgress, onCases, ...run }: CaseRun,
): Promise<ImprovementReport> {
  const [{ subject, outline, estimate }, { settings }] = [plan, run];
  const { standing, steps } = await runInFolder({
    ...run,
    subjects: [subject],
    work: (context) => improve(context, plan),
    onSteps: (skill, met) => onProgress?.(skill, improvementProgress(met, outline, settings)),
  });
  const results = improvementResults(steps, outline, settings);
  const about = { skill: subject.id, version: subject.digest };
  await writePatch(run.out, { ...about, ...results });
  const [split] = outputsOf(steps, "split");
  if (split && outline.isGenerated) {
    const lines = [...split.learn, ...split.choose, ...split.test].map((each) =>
      "task" in each ? jsonLine({ ...each, skills: [portable(subject.id)] }) : promptLine(each),
    );
    const file = await writeCases(run.out, plan.triggers ? "prompts" : "tasks", lines.join(""));
    onCases?.(file);
  }
  const cautions = cautionsOf(settings, { judged: !plan.triggers });
  return { ...standing, cautions, estimate, ...about, ...results, proposal: null };
}
