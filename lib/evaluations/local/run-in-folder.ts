import type { Price } from "@/lib/trials/prices";
import type { Standing } from "../report/report-schema";
import { runPipeline, type Work } from "../run-pipeline";
import type { Env, Settings } from "../settings";
import type { Step } from "../step-schemas";
import type { Subject } from "../subject";
import { claimFolder, folderStore, spentIn } from "./out-folder";

export interface FolderRun {
  subjects: Subject[];
  settings: Settings;
  prices: Price[];
  env: Env;
  out: string;
  hidden?: string[];
  signal: AbortSignal;
  work?: Work;
  /** After each step, with all of that skill's so far. */
  onSteps?(skill: string, steps: Step[]): void;
}

/**
 * Runs the pipeline with no server. Running it again on the same folder does only what is left, or has changed. The
 * folder may also hold steps of other settings, so it gives those that this run met.
 */
export async function runInFolder({
  out,
  hidden = [],
  onSteps,
  ...run
}: FolderRun): Promise<{ standing: Omit<Standing, "cautions" | "estimate">; steps: Step[] }> {
  const met = new Map(run.subjects.map(({ id }) => [id, [] as Step[]]));
  const onStep = (step: Step): void => {
    const steps = met.get(step.skill) ?? [];
    steps.push({ ...step, output: { ...(step.output as object), work: undefined } });
    onSteps?.(step.skill, steps);
  };
  await claimFolder(out);
  const ending = await runPipeline({
    ...run,
    store: folderStore(out),
    spent: await spentIn(out),
    hidden: [out, ...hidden],
    onStep,
  });
  return {
    standing: { id: null, withdrawn: false, ...ending, settings: run.settings },
    steps: [...met.values()].flat(),
  };
}
