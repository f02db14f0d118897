import { z } from "zod";
import { outcomeOf } from "../report/progress";
import { type Progress, runSchema, type Standing } from "../report/report-schema";
import type { Settings } from "../settings";
import { outputsOf, type Step } from "../step-schemas";
import { canProve, runsOfParts } from "./estimate";
import { CANDIDATES, type Outline } from "./plan";
import { editsSchema, proofSchema, reportedCandidateSchema, TARGETS } from "./schemas";
import { type Sizes, sizesOf } from "./split";
import { verdictOn } from "./verdict";

export const PROPOSAL_STATES = ["waiting", "outdated", "accepted", "rejected"] as const;

const proposalSchema = z.object({
  state: z.enum(PROPOSAL_STATES).describe("outdated: the skill has had another version since."),
  decidedBy: z.string().nullable(),
  reason: z.string().nullable(),
  version: z.string().nullable().describe("The digest of the version that accepting it made."),
});
export type Proposal = z.output<typeof proposalSchema>;

export const improvementReportSchema = runSchema.extend({
  kind: z.literal("improvement"),
  skill: z.string(),
  version: z.string().describe("The digest of the version that it set out to improve."),
  target: z.enum(TARGETS),
  split: z.object({ learn: z.int(), choose: z.int(), test: z.int() }),
  dropped: z.array(z.string()).describe("Tasks that failed validation, each with why."),
  evidence: editsSchema.shape.evidence,
  candidates: z.array(reportedCandidateSchema),
  proof: proofSchema.nullable().describe("The winner against the present version, on the held-out cases."),
  proven: z.boolean(),
  conclusion: z.string().nullable().describe("Null until it has run to its end."),
  casesNeeded: z.int().nullable().describe("If nothing was proven: about how many tasks or prompts it would take."),
  patch: z.string().nullable().describe("Of SKILL.md, if an edit was proven."),
  proposal: proposalSchema.nullable().describe("On a server, if an edit was proven."),
});
export type ImprovementReport = z.output<typeof improvementReportSchema>;

function sizesIn(steps: Step[], outline: Outline): Sizes {
  const [split] = outputsOf(steps, "split");
  if (!split) return sizesOf(outline.cases);
  return { learn: split.learn.length, choose: split.choose.length, test: split.test.length };
}

/** A stage that turns out not to be needed has a total of 0. */
export function improvementProgress(steps: Step[], outline: Outline, { repeats, solvers }: Settings): Progress[] {
  const [[split], rounds] = [outputsOf(steps, "split"), outputsOf(steps, "edits")];
  const isTasks = outline.target === "instructions";
  const made = isTasks
    ? outputsOf(steps, "solve").map(({ task }) => task)
    : outputsOf(steps, "choice").map(({ prompt }) => prompt);
  const sound = rounds.flatMap(({ candidates }) => candidates).filter(({ refusals }) => refusals.length === 0);
  const runs = runsOfParts(outline, sizesIn(steps, outline), rounds.length > 0 ? sound.length : CANDIDATES);
  const part = (stage: string, name: keyof Sizes): Progress => {
    const names = new Set(split?.[name].map((each) => ("task" in each ? each.task : each.prompt)));
    return { stage, done: made.filter((each) => names.has(each)).length, total: runs[name] * repeats * solvers.length };
  };
  const stages = [
    {
      stage: isTasks ? "Tasks" : "Prompts",
      done: split ? outline.cases : outputsOf(steps, "validation").length,
      total: outline.cases,
    },
    part("Learn", "learn"),
    { stage: "Propose", done: rounds.length, total: Math.max(1, rounds.length) },
    part("Choose", "choose"),
    part("Test", "test"),
  ];
  const { finished, stopped } = outcomeOf(steps);
  const isOver = (finished && !stopped) || !canProve(outline, sizesIn(steps, outline).test);
  return isOver ? stages.map((stage) => ({ ...stage, total: stage.done })) : stages;
}

/** All that an improvement's stored steps say, finished or not. */
export function improvementResults(
  steps: Step[],
  outline: Outline,
  settings: Settings,
): Omit<ImprovementReport, keyof Standing | "skill" | "version" | "proposal"> {
  const [outcome, split, rounds] = [outcomeOf(steps), sizesIn(steps, outline), outputsOf(steps, "edits")];
  const gains = outputsOf(steps, "selection").flatMap((selection) => selection.gains);
  const candidates = rounds
    .flatMap((round) => round.candidates)
    .map((each) => ({ ...each, gain: gains.find(({ candidate }) => candidate === each.number)?.gain ?? null }));
  const isOver = outcome.finished && !outcome.stopped;
  const proof = (isOver && outputsOf(steps, "proof")[0]) || null;
  const verdict = isOver
    ? verdictOn(outline, split, rounds, proof)
    : { proven: false, conclusion: null, casesNeeded: null };
  return {
    ...{ kind: "improvement", skills: [], target: outline.target, split, candidates, proof, ...outcome, ...verdict },
    progress: improvementProgress(steps, outline, settings),
    dropped: outputsOf(steps, "validation").flatMap(({ task, reasons }) =>
      reasons.length > 0 ? `${task.title ?? task.task}: ${reasons.join(" ")}` : [],
    ),
    evidence: rounds[0]?.evidence ?? [],
    patch: (verdict.proven && candidates.find(({ number }) => number === proof?.candidate)?.patch) || null,
  };
}
