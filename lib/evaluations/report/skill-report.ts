import { compareCriteria } from "@/lib/core/delta/criteria";
import { headlineDelta, headlineOf } from "@/lib/core/delta/delta";
import { groupDeltas } from "@/lib/core/delta/groups";
import { leftOutOf, pairTrials } from "@/lib/core/delta/pairs";
import type { Price } from "@/lib/trials/prices";
import { agentNamed } from "../agents/agent-name";
import { evidenceOf } from "../evidence";
import { costOf } from "../meter";
import { judgesOf, type Settings } from "../settings";
import type { Step } from "../step-schemas";
import { outputsOf } from "../step-schemas";
import { judgeAgreement, pickUpRates } from "./agreement";
import { type Plan, progressOf } from "./progress";
import type { SkillReport } from "./report-schema";

/** All that the stored steps say of one skill, finished or not. */
export function skillReport(allSteps: Step[], plan: Plan, settings: Settings, prices: Price[]): SkillReport {
  const steps = allSteps.filter((step) => step.skill === plan.id);
  const tasks = outputsOf(steps, "validation").map(({ task, reasons }) => ({ task, reasons }));
  const solves = outputsOf(steps, "solve").map(({ work: _, ...solve }) => {
    const reported = agentNamed(solve.solver).kind === "claude-code" ? solve.costUsd : null;
    return { ...solve, costUsd: reported ?? costOf(prices, solve.model, solve) ?? solve.costUsd };
  });
  const judgements = outputsOf(steps, "judgement");
  const { trials } = evidenceOf(steps, { skill: plan.id, version: plan.digest, secondJudge: settings.secondJudge });
  const costs = new Map(solves.map(({ id, costUsd }) => [id, costUsd]));
  const priced = trials.map((trial) => ({ ...trial, costUsd: costs.get(trial.solve ?? "") ?? null }));
  const firstJudge = priced.filter((trial) => !settings.secondJudge || trial.judge !== settings.secondJudge);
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
    models: groupDeltas(pairTrials(priced), "model"),
    leftOut: leftOutOf(firstJudge, pairs),
    criteria: compareCriteria(firstJudge),
    pickUp: pickUpRates(solves),
    agreement: judgeAgreement(solves, judgements, judgesOf(settings)),
    intent: outputsOf(steps, "intent")[0] ?? null,
    environment: outputsOf(steps, "environment")[0] ?? null,
    tasks,
    faults: [
      ...new Set(
        [...outputsOf(steps, "task"), ...outputsOf(steps, "validation"), ...solves, ...judgements].flatMap(
          ({ error }) => error ?? [],
        ),
      ),
    ],
    solves,
    trials,
  };
}

export function keptTasks({ tasks }: SkillReport): SkillReport["tasks"][number]["task"][] {
  return tasks.filter(({ reasons }) => reasons.length === 0).map(({ task }) => task);
}
