import path from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { AppError } from "@/lib/common/errors";
import { note } from "@/lib/common/terminal";
import { cautionsOf, resolveSettings } from "@/lib/evaluations/resolve-settings";
import { DEFAULT_OUT } from "@/lib/evaluations/subject";
import { checkChoosers } from "@/lib/evaluations/triggers/choosers";
import { estimateTriggers } from "@/lib/evaluations/triggers/estimate";
import { DEFAULT_PROMPTS, MOST_WRITTEN } from "@/lib/evaluations/triggers/prompts";
import { addCostFlags, addModelFlags, addSandboxFlags, type Flags, number, paths, settingsFrom } from "./flags";
import { beginHere, isLocal, promptsOf, subjectsAt, triggerPlanOf } from "./here";
import { evaluateOnServer, printEstimate } from "./server";
import { concludeTriggers } from "./trigger-report";

const OUT = path.join(DEFAULT_OUT, "triggers");

function share(text: string): number {
  const value = text.endsWith("%") ? number(text.slice(0, -1)) / 100 : number(text);
  if (value < 0 || value > 1) throw new InvalidArgumentError("It must be from 0 to 1, such as 0.8 or 80%.");
  return value;
}

function promptCount(text: string): number {
  const count = number(text);
  if (Number.isInteger(count) && count >= 2 && count <= MOST_WRITTEN) return count;
  throw new InvalidArgumentError(`It must be a whole number from 2 to ${MOST_WRITTEN}.`);
}

export function addPromptFlags(command: Command, count: number): Command {
  return command
    .optionsGroup("Prompts:")
    .option("--prompts <file>", "lines of {prompt, expected: [name]}, skill-creator's trigger set, or a table")
    .addOption(
      new Option("--count <count>", `how many a model writes for each skill (default: ${count})`)
        .argParser(promptCount)
        .conflicts("prompts"),
    )
    .option("--library <folder>", "for a path: more skills to install beside it; repeatable", paths);
}

/** What the prompts' flags add to a request to the server. */
export async function promptChoice(flags: Flags): Promise<object> {
  if (flags.library) throw new AppError("invalid", "--library needs a path. A server installs a deployment's skills.");
  return {
    prompts: await promptsOf(flags),
    promptFile: flags.prompts,
    promptCount: flags.count,
    realQueries: flags.queries,
  };
}

async function testPath(target: string, flags: Flags): Promise<void> {
  if (flags.queries) throw new AppError("invalid", "--queries needs a skill or a deployment on a server, not a path.");
  const { out = OUT, price: prices = [], count = DEFAULT_PROMPTS } = flags;
  const requested = await settingsFrom(flags);
  const plan = await triggerPlanOf(await subjectsAt(target, out, flags), out, flags, count);
  const settings = resolveSettings(requested, process.env, prices);
  checkChoosers(settings, prices);
  const estimate = estimateTriggers(plan, settings, prices);
  if (flags.estimate) return printEstimate(estimate, flags);
  const run = beginHere(target, estimate, cautionsOf(settings, { judged: false }));
  const { testTriggersLocally } = await import("@/lib/evaluations/local/test-triggers-locally");
  let written = "";
  const onCases = (file: string): void => {
    written = file;
  };
  concludeTriggers(await testTriggersLocally(plan, { ...run, settings, prices, out, onCases }), flags);
  if (written) note(`Wrote ${written}. Check its labels, and give it as --prompts from now on.`);
  note(`Its runs are kept in ${out}, and are made again only for what has changed.`);
}

export function defineTriggers(command: Command): void {
  command
    .description("Test whether agents pick a skill when they should, and only then")
    .argument("[path-or-id]", "a skill's folder, a folder of skills, or a skill on the server");
  addPromptFlags(command, DEFAULT_PROMPTS)
    .option("--deployment <name>", "on a server: the skills to install; with no skill, test them all")
    .addOption(
      new Option("--queries", "use the deployment's real queries, labelled by a model").conflicts(["prompts", "count"]),
    )
    .option("--repeats <count>", "runs of each prompt (default: 1)", number);
  addCostFlags(addSandboxFlags(addModelFlags(command, "writes or labels prompts")))
    .optionsGroup("Results:")
    .option("--out <folder>", `for a path: keeps the runs (default: ${OUT})`)
    .option("--min-recall <share>", "exit 1 unless recall is at least this", share)
    .option("--min-precision <share>", "exit 1 unless precision is at least this", share)
    .option("--json", "print the report as JSON")
    .action(async (target: string | undefined, flags: Flags) => {
      if (target === undefined && !flags.deployment) command.help({ error: true });
      if (target !== undefined && isLocal(target)) return testPath(target, flags);
      if (flags.out) throw new AppError("invalid", "--out needs a path. A server keeps the runs; --json prints them.");
      return evaluateOnServer(target, flags, { kind: "triggers", ...(await promptChoice(flags)) });
    });
}
