import { estimate, plannedTasks } from "../estimate";
import { type Plan, progressOf } from "../report/progress";
import type { Progress, Report } from "../report/report-schema";
import { skillReport } from "../report/skill-report";
import { cautionsOf } from "../resolve-settings";
import { writeReport } from "./out-folder";
import { type FolderRun, runInFolder } from "./run-in-folder";

export interface LocalRun extends Omit<FolderRun, "work" | "onSteps"> {
  onProgress?(skill: string, progress: Progress[]): void;
}

/** `onCases` gets the file that keeps the tasks or prompts, if a model wrote them. */
export type CaseRun = Omit<LocalRun, "subjects"> & { onCases?(file: string): void };

/** Measures each skill's delta with no server, and writes the report, tasks and trials. */
export async function evaluateLocally({ onProgress, ...run }: LocalRun): Promise<Report> {
  const { subjects, settings, prices } = run;
  const plans = new Map(
    subjects.map(({ id, digest, suite }): [string, Plan] => [
      id,
      { id, digest, tasks: plannedTasks({ suite }, settings), generated: !suite },
    ]),
  );
  const { standing, steps } = await runInFolder({
    ...run,
    onSteps: (skill, met) => onProgress?.(skill, progressOf(met, plans.get(skill) as Plan, settings)),
  });
  const report: Report = {
    ...standing,
    kind: "delta",
    cautions: cautionsOf(settings),
    estimate: estimate(subjects, settings, prices),
    skills: [...plans.values()].map((plan) => skillReport(steps, plan, settings, prices)),
  };
  await writeReport(run.out, report);
  return report;
}
