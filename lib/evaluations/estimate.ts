import { z } from "zod";
import { formatCompact, formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { formatUsd } from "@/lib/core/delta/words";
import type { Usage } from "@/lib/model/usage";
import type { Price } from "@/lib/trials/prices";
import { agentNamed, isCommand } from "./agents/agent-name";
import { costOf, type Spent } from "./meter";
import { type Budget, DEFAULT_TASKS, judgesOf, type Settings, solvesPerTask } from "./settings";
import type { Subject } from "./subject";

export const estimateSchema = z.object({
  skills: z.int(),
  tasks: z.int(),
  solves: z.int(),
  prompts: z.int().optional().describe("Of a trigger test."),
  runs: z.int().optional().describe("Of those prompts."),
  calls: z.tuple([z.int(), z.int()]).describe("If every solve takes one turn, and if each takes all that it may."),
  tokens: z.int().describe("A rough guess."),
  usd: z.number().nullable().describe("A rough guess; null unless every model has a price."),
  warnings: z.array(z.string()).optional(),
});
export type Estimate = z.output<typeof estimateSchema>;

/** Assumed, not measured. */
export const TYPICAL = {
  generate: { inputTokens: 5000, outputTokens: 1000 },
  solve: { inputTokens: 40_000, outputTokens: 3000 },
  judge: { inputTokens: 6000, outputTokens: 600 },
};

type Planned = Pick<Subject, "suite" | "guidance">;

export function plannedTasks({ suite }: Pick<Subject, "suite">, { tasks }: Settings): number {
  return suite ? Math.min(suite.length, tasks ?? suite.length) : (tasks ?? DEFAULT_TASKS);
}

export function generatorCalls(subject: Planned, settings: Settings): number {
  const tasks = plannedTasks(subject, settings);
  if (subject.suite) return tasks;
  const intent = subject.guidance || settings.quorum === 1 ? 1 : settings.quorum + 1;
  return intent + 1 + 2 * tasks;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** So many calls or sessions of one agent, each of up to `turns` calls. */
export interface Line {
  agent: string;
  count: number;
  turns: number;
  usage: { inputTokens: number; outputTokens: number };
}

export const generatorLine = ({ generator }: Settings, count: number): Line => ({
  agent: generator,
  count,
  turns: 1,
  usage: TYPICAL.generate,
});

/** For `solves` in all, shared among the solvers, and their judgements. */
export function solveLines(settings: Settings, solves: number): Line[] {
  return [
    ...judgesOf(settings).map((agent) => ({ agent, count: solves, turns: 1, usage: TYPICAL.judge })),
    ...settings.solvers.map((agent) => ({
      agent,
      count: solves / settings.solvers.length,
      turns: isCommand(agent) ? 1 : settings.maxTurns,
      usage: TYPICAL.solve,
    })),
  ];
}

export function totalOf(lines: Line[], prices: Price[]): Pick<Estimate, "calls" | "tokens" | "usd"> {
  const usd = sum(
    lines.map(({ agent, count, usage }) => count && count * (costOf(prices, agentNamed(agent).model, usage) ?? NaN)),
  );
  return {
    calls: [sum(lines.map(({ count }) => count)), sum(lines.map(({ count, turns }) => count * turns))],
    tokens: sum(lines.map(({ count, usage }) => count * (usage.inputTokens + usage.outputTokens))),
    usd: Number.isNaN(usd) ? null : usd,
  };
}

/** What an evaluation takes if no task is dropped and no call is retried. */
export function estimate(subjects: Planned[], settings: Settings, prices: Price[]): Estimate {
  const tasks = sum(subjects.map((subject) => plannedTasks(subject, settings)));
  const solves = tasks * solvesPerTask(settings);
  const generating = sum(subjects.map((subject) => generatorCalls(subject, settings)));
  const lines = [generatorLine(settings, generating), ...solveLines(settings, solves)];
  return { skills: subjects.length, tasks, solves, ...totalOf(lines, prices) };
}

export function describeEstimate({ calls: [least, most], tokens, usd, ...counts }: Estimate): string {
  const { skills, tasks, solves, prompts, runs = 0 } = counts;
  const calls = least === most ? formatNumber(least) : `${formatNumber(least)} to ${formatNumber(most)}`;
  const money = usd === null ? "" : ` and ${formatUsd(usd)}`;
  const sizes = [
    plural(skills, "skill"),
    ...(tasks > 0 || !prompts ? [plural(tasks, "task"), plural(solves, "solve")] : []),
    ...(prompts ? [plural(prompts, "prompt"), plural(runs, "run")] : []),
  ];
  return `${sizes.join(", ")}: ${calls} calls, very roughly ${formatCompact(tokens)} tokens${money}.`;
}

const MARGIN = 1.5;

function roundUp(amount: number): number {
  const unit = 10 ** (Math.floor(Math.log10(amount)) - 1);
  return Number((Math.ceil(amount / unit) * unit).toPrecision(3));
}

type Stages = { stage: string; done: number; total: number }[];

interface Stopped {
  /** Of a trigger test or an improvement, which report no `skills`. */
  progress?: Stages;
  settings: Settings;
  estimate: Estimate;
  spent: Spent;
  skills: {
    progress: Stages;
    solves: (Usage & { error: string | null })[];
  }[];
}

/** Each open step is taken to cost what was planned for one, or what one has cost, if that is more. */
function leftOfPlan(progress: Stages, planned: Estimate, spent: Spent): number {
  const [done, total] = [sum(progress.map((stage) => stage.done)), sum(progress.map((stage) => stage.total))];
  return total > done ? (total - done) * Math.max(planned.tokens / total, spent.tokens / Math.max(1, done)) : 0;
}

/** A budget that covers what is spent and, with a margin, what is left. Solves are taken to be as large as the largest yet. */
export function budgetToFinish({
  settings,
  estimate: planned,
  spent,
  skills,
  progress = [],
}: Stopped): Required<Budget> {
  const tokensOf = (usage: Usage): number => (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
  const solves = skills.flatMap((skill) => skill.solves);
  const aSolve = solves.reduce((most, solve) => Math.max(most, tokensOf(solve)), tokensOf(TYPICAL.solve));
  const aCall = Math.max(tokensOf(TYPICAL.judge), spent.tokens / Math.max(1, spent.calls));
  const each: Record<string, number> = { Intent: aCall * (settings.quorum + 1), Solve: aSolve };
  const open = skills.flatMap((skill) =>
    skill.progress.map(({ stage, done, total }) => Math.max(0, total - done) * (each[stage] ?? aCall)),
  );
  const broken = solves.filter(({ error }) => error).length * (aSolve + aCall * judgesOf(settings).length);
  const left = MARGIN * (sum(open) + broken + aSolve + leftOfPlan(progress, planned, spent));
  const usdAToken = Math.max(spent.usd / Math.max(1, spent.tokens), (planned.usd ?? 0) / Math.max(1, planned.tokens));
  const enough = (allowed: number | null | undefined, needed: number): number | null =>
    allowed ? (needed > allowed ? roundUp(needed) : allowed) : null;
  return {
    maxTokens: enough(settings.maxTokens, spent.tokens + left),
    maxUsd: enough(settings.maxUsd, spent.usd + left * usdAToken),
  };
}
