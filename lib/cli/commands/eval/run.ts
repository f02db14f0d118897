import path from "node:path";
import type { Command } from "commander";
import { note } from "@/lib/common/terminal";
import { estimate } from "@/lib/evaluations/estimate";
import { cautionsOf, resolveSettings } from "@/lib/evaluations/resolve-settings";
import { DEFAULT_OUT } from "@/lib/evaluations/subject";
import { addFlags, type Flags, settingsFrom } from "./flags";
import { beginHere, isLocal, subjectsAt } from "./here";
import { conclude, printCheck } from "./report";
import { evaluateOnServer, printEstimate } from "./server";

async function evaluatePath(target: string, flags: Flags): Promise<void> {
  const { out = DEFAULT_OUT, price: prices = [] } = flags;
  const requested = await settingsFrom(flags);
  const subjects = await subjectsAt(target, out, flags);
  const settings = resolveSettings(requested, process.env, prices);
  if (flags.estimate) return printEstimate(estimate(subjects, settings, prices), flags);
  const run = beginHere(target, estimate(subjects, settings, prices), cautionsOf(settings));
  const { evaluateLocally } = await import("@/lib/evaluations/local/evaluate-locally");
  const report = await evaluateLocally({ ...run, subjects, settings, prices, out });
  conclude(report, flags);
  note(
    `Wrote ${path.join(out, "report.md")}. Run again with the same --out to carry on; \`eval import\` reads the folder.`,
  );
}

async function checkHere(flags: Flags): Promise<void> {
  const settings = resolveSettings(await settingsFrom(flags), process.env, flags.price ?? []);
  const { checkModels } = await import("@/lib/evaluations/check-models");
  printCheck(await checkModels(settings, process.env), flags);
}

export function defineRun(command: Command): void {
  addFlags(command.argument("[path-or-id]", "a skill's folder, a folder of skills, or a skill on the server")).action(
    (target: string | undefined, flags: Flags) => {
      const isPath = target !== undefined && isLocal(target);
      const isBare = target === undefined && !flags.deployment;
      if (flags.check && (isPath || isBare)) return checkHere(flags);
      if (isBare) command.help({ error: true });
      return isPath ? evaluatePath(target, flags) : evaluateOnServer(target, flags);
    },
  );
}
