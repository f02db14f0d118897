import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import type { Condition } from "@/lib/core/delta/trial";

export const DEFAULT_TASKS = 5;
export const DEFAULT_DISK_MB = 2048;
export const DEFAULT_PROCESSES = 512;
export const MOST_TASKS = 100;
export const MOST_INTENT_CHARS = 100_000;

export const count = (least: number, most: number): z.ZodNumber => {
  const rule = `must be a whole number from ${least} to ${most.toLocaleString("en-US")}`;
  return z.number(rule).int(rule).min(least, rule).max(most, rule);
};

const agentName = textSchema(150).describe(
  "A model at the endpoint, `anthropic:MODEL` and the like, or `claude-code`, `codex`, `codex:MODEL`…",
);

const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of a variable, without its value")
  .refine((name) => !/^(SKILLGAUGE_.*|DATABASE_URL|PGPASSWORD)$/i.test(name), "is one of Skillgauge's own secrets")
  .refine((name) => !["HOME", "PATH", "TMPDIR"].includes(name), "is set by the sandbox");

export const budgetSchema = z.object({
  maxTokens: count(1, 1e12).nullish(),
  maxUsd: z.number("must be a number of dollars").positive("must be above 0").nullish(),
});

export const requestedSettingsSchema = budgetSchema.extend({
  solvers: z.array(agentName).max(20).default([]),
  generator: agentName.nullish(),
  proposer: agentName.nullish().describe("Of an improvement's edits; the generator if absent."),
  judge: agentName.nullish(),
  secondJudge: agentName.nullish(),
  command: textSchema(4000).nullish().describe("The shell command of the solver named `command`."),
  tasks: count(1, MOST_TASKS).nullish().describe(`${DEFAULT_TASKS} generated tasks, or a whole suite, if absent.`),
  repeats: count(1, 20).default(1),
  quorum: count(1, 9).default(3),
  concurrency: count(1, 32).default(4),
  unprompted: z.boolean().default(false).describe("Also solve with the skill installed and not mentioned."),
  timeoutSeconds: count(1, 7200).default(600),
  maxTurns: count(1, 200).default(30),
  memoryMb: count(64, 262_144).default(4096),
  diskMb: count(1, 1_048_576).optional().describe(`For each workspace; ${DEFAULT_DISK_MB} if absent.`),
  maxProcesses: count(8, 32_768).optional().describe(`For each command; ${DEFAULT_PROCESSES} if absent.`),
  setup: textSchema(20_000).nullish().describe("A script to run in every workspace."),
  allowSetup: z.boolean().default(false).describe("Run the setup scripts that a model or a task proposes."),
  allowNetwork: z.boolean().default(false),
  passEnv: z.array(variableName).max(50).default([]),
  mounts: z.array(textSchema(1000).startsWith("/", "must be an absolute path")).max(20).default([]),
  noSandbox: z.boolean().default(false),
});

export type RequestedSettings = z.output<typeof requestedSettingsSchema>;
/** With every agent named. */
export type Settings = RequestedSettings & { generator: string; judge: string };
export type Budget = z.output<typeof budgetSchema>;
export type Env = Record<string, string | undefined>;

export function conditionsOf({ unprompted }: Settings): Condition[] {
  return unprompted ? ["without_skill", "with_skill", "unprompted"] : ["without_skill", "with_skill"];
}

export function judgesOf({ judge, secondJudge }: Settings): string[] {
  return secondJudge ? [judge, secondJudge] : [judge];
}

export const proposerOf = ({ proposer, generator }: Settings): string => proposer ?? generator;

export function solvesPerTask(settings: Settings): number {
  return settings.repeats * settings.solvers.length * conditionsOf(settings).length;
}
