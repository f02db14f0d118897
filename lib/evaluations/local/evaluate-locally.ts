import type { Price } from "@/lib/trials/prices";
import { estimate, plannedTasks } from "../estimate";
import { type Plan, progressOf } from "../report/progress";
import type { Progress, Report } from "../report/report-schema";
import { skillReport } from "../report/skill-report";
import { cautionsOf } from "../resolve-settings";
import { runPipeline } from "../run-pipeline";
import type { Env, Settings } from "../settings";
import type { Step } from "../step-schemas";
import type { Subject } from "../subject";
import { claimFolder, folderStore, spentIn, writeReport } from "./out-folder";

export interface LocalRun {
  subjects: Subject[];
  settings: Settings;
  prices: Price[];
  env: Env;
  out: string;
  hidden?: string[];
  signal: AbortSignal;
  onProgress?(skill: string, progress: Progress[]): void;
}

/** Runs the pipeline with no server. Running it again on the same folder does only what is left, or has changed. */
export async function evaluateLocally({ out, hidden = [], onProgress, ...run }: LocalRun): Promise<Report> {
  const { subjects, settings, prices } = run;
  const plans = subjects.map((subject): Plan => {
    return {
      id: subject.id,
      digest: subject.digest,
      tasks: plannedTasks(subject, settings),
      generated: !subject.suite,
    };
  });
  // The folder may also hold steps of other settings, so the report is of those that this run met.
  const met = new Map(plans.map((plan) => [plan.id, { plan, steps: [] as Step[] }]));
  const onStep = (step: Step): void => {
    const skill = met.get(step.skill);
    skill?.steps.push({ ...step, output: { ...(step.output as object), work: undefined } });
    if (skill) onProgress?.(step.skill, progressOf(skill.steps, skill.plan, settings));
  };
  await claimFolder(out);
  const ending = await runPipeline({
    ...run,
    store: folderStore(out),
    spent: await spentIn(out),
    hidden: [out, ...hidden],
    onStep,
  });
  const report = {
    id: null,
    withdrawn: false,
    ...ending,
    settings,
    cautions: cautionsOf(settings),
    estimate: estimate(subjects, settings, prices),
    skills: [...met.values()].map(({ plan, steps }) => skillReport(steps, plan, settings, prices)),
  };
  await writeReport(out, report);
  return report;
}
