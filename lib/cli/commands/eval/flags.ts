import { createReadStream } from "node:fs";
import path from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { AppError, isAppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { capped, readText } from "@/lib/decoding/decode";
import { isCommand, PRESET_NAMES } from "@/lib/evaluations/agents/agent-name";
import {
  DEFAULT_DISK_MB,
  DEFAULT_PROCESSES,
  MOST_INTENT_CHARS,
  type RequestedSettings,
  requestedSettingsSchema,
} from "@/lib/evaluations/settings";
import { DEFAULT_OUT } from "@/lib/evaluations/subject";
import { type Price, priceSchema } from "@/lib/trials/prices";

export interface ResultFlags {
  out?: string;
  minDelta?: number;
  minRecall?: number;
  minPrecision?: number;
  json?: boolean;
}

export type Flags = ResultFlags &
  Partial<Omit<RequestedSettings, "setup">> & {
    model?: string[];
    agent?: string[];
    price?: Price[];
    mount?: string[];
    timeout?: number;
    memory?: number;
    disk?: number;
    check?: boolean;
    sandbox: boolean;
    estimate?: boolean;
    generate?: boolean;
    library?: string[];
    count?: number;
    queries?: boolean;
  } & Partial<Record<"intent" | "suite" | "setup" | "deployment" | "owner" | "prompts", string>>;

const FLAG_OF: Record<string, string> = {
  solvers: "model",
  mounts: "mount",
  timeoutSeconds: "timeout",
  memoryMb: "memory",
  diskMb: "disk",
};

export function number(text: string): number {
  const scale = { k: 1e3, m: 1e6 }[text.slice(-1).toLowerCase()];
  const digits = (scale ? text.slice(0, -1) : text).replace(/^\$/, "");
  if (!/^[+-]?\d*\.?\d+$/.test(digits)) throw new InvalidArgumentError("It must be a number, such as 5, 2.5 or 500k.");
  return scale ? Math.round(Number(digits) * scale) : Number(digits);
}

const several = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((part) => part.trim()),
];

function price(text: string, earlier: Price[] = []): Price[] {
  const [, model, input, output] = /^(.+)=([^,]+),([^,]+)$/.exec(text) ?? [];
  if (!input || !output) throw new InvalidArgumentError("It must be MODEL=IN,OUT, in dollars for a million tokens.");
  return [...earlier, parse(priceSchema, { model, inputUsd: number(input), outputUsd: number(output) })];
}

export function addBudgetFlags(command: Command): Command {
  return command
    .option("--max-tokens <count>", "stop at this many tokens, such as 500k", number)
    .option("--max-usd <dollars>", "stop at this cost", number);
}

export function addResultFlags(command: Command): Command {
  return command
    .option("--out <folder>", `gets the report, tasks and trials (default for a path: ${DEFAULT_OUT})`)
    .option("--min-delta <points>", "exit 1 unless every skill's delta is at least this", number)
    .option("--json", "print the report as JSON");
}

export function addModelFlags(command: Command, generates: string): Command {
  return command
    .optionsGroup("Models:")
    .option(
      "--model <name>",
      "a solver: a model, PROVIDER:MODEL or PRESET:MODEL; repeatable (default: SKILLGAUGE_MODEL)",
      several,
    )
    .option("--agent <name>", `solve with ${PRESET_NAMES.join(", ")} or builtin; repeatable`, several)
    .option("--generator <name>", `the model or preset that ${generates}`);
}

export const paths = (text: string, earlier: string[] = []): string[] => [...earlier, path.resolve(text)];

export function addSandboxFlags(command: Command): Command {
  return command
    .optionsGroup("Sandbox:")
    .option("--allow-network", "let trials use this machine's network")
    .option("--pass-env <name>", "hand trials a variable, masked in what is stored; repeatable", several)
    .option("--setup <file>", "your own script, run in every workspace")
    .option("--mount <folder>", "show a folder to trials, read-only; repeatable", paths)
    .option("--timeout <seconds>", "for each solve (default: 600)", number)
    .option("--memory <MiB>", "for each process (default: 4096)", number)
    .option("--disk <MiB>", `for each workspace (default: ${DEFAULT_DISK_MB})`, number)
    .option("--max-processes <count>", `at once in a workspace (default: ${DEFAULT_PROCESSES})`, number)
    .option("--no-sandbox", "run a model's commands directly on this machine");
}

/** The sandbox's flags, and those that only solving a whole task needs. */
export function addSolveFlags(command: Command): Command {
  return addSandboxFlags(command)
    .option("--allow-setup", "run setup scripts that a model or a task proposes")
    .option("--max-turns <count>", "for each solve (default: 30)", number);
}

export function addCostFlags(command: Command): Command {
  command
    .optionsGroup("Cost:")
    .option("--estimate", "print the estimate and stop")
    .option("--price <model=in,out>", "dollars for a million tokens, for a path; repeatable", price)
    .option("--concurrency <count>", "calls and trials at once (default: 4)", number);
  return addBudgetFlags(command);
}

export function addFlags(command: Command): Command {
  addModelFlags(command, "writes and checks tasks")
    .option("--command <shell>", "solve with a command, which gets the task on stdin")
    .option("--judge <name>", "the model or preset that judges")
    .option("--second-judge <name>", "judge twice, and show the agreement")
    .addOption(new Option("--check", "try each model with one short call, and stop").conflicts("estimate"))
    .optionsGroup("Tasks:")
    .option("--tasks <count>", "how many (default: 5, or a whole suite)", number)
    .option("--repeats <count>", "solves of each task under each condition (default: 1)", number)
    .option("--unprompted", "also solve with the skill installed and not mentioned")
    .option("--suite <path>", "use these tasks; for an id, keep them as its suite")
    .addOption(new Option("--generate", "write new tasks even if the server has some").conflicts("suite"))
    .addOption(new Option("--intent <file>", "tickets, issues or text on how the skill is used").conflicts("suite"))
    .option("--deployment <name>", "guide by its real queries; with no skill, evaluate all that it admits")
    .option("--quorum <count>", "independent calls that infer the intent (default: 3)", number)
    .option("--owner <name>", "the owner of the skills at a path");
  return addResultFlags(addCostFlags(addSolveFlags(command)).optionsGroup("Results:"));
}

/** Each agent with each model; a model that names its own agent stands alone. */
function solversOf({ agent: agents = [], model: models = [], command }: Flags): string[] {
  const unknown = agents.find((name) => !isCommand(name) && name !== "builtin");
  if (unknown !== undefined)
    throw new AppError("invalid", `--agent must be ${PRESET_NAMES.join(", ")} or builtin, not ${quote(unknown)}.`);
  const plain = models.filter((name) => !isCommand(name));
  const paired = agents.flatMap((agent) => {
    if (agent === "builtin") return plain.length > 0 ? plain : [process.env.SKILLGAUGE_MODEL ?? agent];
    return plain.length > 0 && !agent.includes(":") ? plain.map((model) => `${agent}:${model}`) : [agent];
  });
  return [...(agents.length > 0 ? paired : plain), ...models.filter(isCommand), ...(command ? ["command"] : [])];
}

export async function textOfFile(file: string | undefined, flag: string): Promise<string | null> {
  if (file === undefined) return null;
  const text = (await readText(capped(createReadStream(file)))).trim();
  const fault = !text
    ? "is empty"
    : text.includes("\0")
      ? "is not text"
      : text.length > MOST_INTENT_CHARS && "is over 100,000 characters";
  if (fault) throw new AppError("invalid", `${flag}: ${file} ${fault}.`);
  return text;
}

export async function settingsFrom(flags: Flags): Promise<RequestedSettings> {
  const renamed = {
    mounts: flags.mount,
    timeoutSeconds: flags.timeout,
    memoryMb: flags.memory,
    diskMb: flags.disk,
    noSandbox: !flags.sandbox,
  };
  const given = { ...flags, ...renamed, solvers: solversOf(flags), setup: await textOfFile(flags.setup, "--setup") };
  try {
    return parse(requestedSettingsSchema, given);
  } catch (error) {
    if (!isAppError(error)) throw error;
    const flagOf = (_: string, field: string): string =>
      `--${(FLAG_OF[field] ?? field).replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    throw new AppError("invalid", error.message.replace(/^(\w+)[.\d]*:/, flagOf));
  }
}
