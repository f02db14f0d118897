import { compareCriteria } from "@/lib/core/delta/criteria";
import { headlineDelta, headlineOf } from "@/lib/core/delta/delta";
import { groupDeltas } from "@/lib/core/delta/groups";
import { leftOutOf, pairTrials } from "@/lib/core/delta/pairs";
import { evidenceOf } from "../evidence";
import { judgesOf, type Settings } from "../settings";
import type { Step } from "../step-schemas";
import { outputsOf } from "../step-schemas";
import { judgeAgreement, pickUpRates } from "./agreement";
import { type Plan, progressOf } from "./progress";
import type { SkillReport } from "./report-schema";

/** All that the stored steps say of one skill, finished or not. */
export function skillReport(allSteps: Step[], plan: Plan, settings: Settings): SkillReport {
  const steps = allSteps.filter((step) => step.skill === plan.id);
  const tasks = outputsOf(steps, "validation").map(({ task, reasons }) => ({ task, reasons }));
  const solves = outputsOf(steps, "solve").map(({ work: _, ...solve }) => solve);
  const judgements = outputsOf(steps, "judgement");
  const { trials } = evidenceOf(steps, plan.id, plan.digest);
  const firstJudge = trials.filter((trial) => !settings.secondJudge || trial.judge !== settings.secondJudge);
  const pairs = pairTrials(firstJudge);
  const figures = headlineOf(pairs);
  const [outcome] = outputsOf(steps, "outcome");
  return {
    id: plan.id,
    version: plan.digest,
    finished: outcome !== undefined,
    stopped: outcome?.stopped ?? null,
    held: plan.held ?? false,
    progress: progressOf(steps, plan, settings),
    delta: figures && headlineDelta(figures),
    figures,
    models: groupDeltas(pairTrials(trials), "model"),
    leftOut: leftOutOf(firstJudge, pairs),
    criteria: compareCriteria(firstJudge),
    pickUp: pickUpRates(solves),
    agreement: judgeAgreement(solves, judgements, judgesOf(settings)),
    intent: outputsOf(steps, "intent")[0] ?? null,
    environment: outputsOf(steps, "environment")[0] ?? null,
    tasks,
    faults: [...new Set([...outputsOf(steps, "task"), ...solves, ...judgements].flatMap(({ error }) => error ?? []))],
    solves,
    trials,
  };
}

export function keptTasks({ tasks }: SkillReport): SkillReport["tasks"][number]["task"][] {
  return tasks.filter(({ reasons }) => reasons.length === 0).map(({ task }) => task);
}
