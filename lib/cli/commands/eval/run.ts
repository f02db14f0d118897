import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { note } from "@/lib/common/terminal";
import { ownerSchema } from "@/lib/decoding/skills/skill-names";
import { describeEstimate, estimate } from "@/lib/evaluations/estimate";
import { loadSubjects } from "@/lib/evaluations/local/load-subjects";
import { cautionsOf, resolveSettings } from "@/lib/evaluations/resolve-settings";
import { DEFAULT_OUT } from "@/lib/evaluations/subject";
import { addFlags, type Flags, settingsFrom, textOfFile } from "./flags";
import { conclude, printCheck, progressPrinter } from "./report";
import { evaluateOnServer, printEstimate } from "./server";

/** No id looks like this, so a mistyped path is reported as one. */
const PATH_LIKE = /^[./~]|\\|\/.*\/|\/$|\.(?:zip|t?gz|tar|md)$/i;

async function evaluatePath(target: string, flags: Flags): Promise<void> {
  if (flags.deployment) throw new AppError("invalid", "--deployment needs a skill on a server, not a path.");
  const { out = DEFAULT_OUT, price: prices = [], suite } = flags;
  const requested = await settingsFrom(flags);
  const subjects = await loadSubjects(target, {
    out,
    suite,
    owner: flags.owner === undefined ? undefined : parse(ownerSchema, flags.owner),
    guidance: await textOfFile(flags.intent, "--intent"),
    warn: (message) => note(`warning: ${message}`),
  });
  const settings = resolveSettings(requested, process.env, prices);
  if (flags.estimate) return printEstimate(estimate(subjects, settings, prices), flags);
  note(describeEstimate(estimate(subjects, settings, prices)));
  for (const caution of cautionsOf(settings)) note(`warning: ${caution}`);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  const { evaluateLocally } = await import("@/lib/evaluations/local/evaluate-locally");
  const run = { subjects, settings, prices, out, env: process.env, signal: stop.signal };
  const report = await evaluateLocally({ ...run, hidden: [target, process.cwd()], onProgress: progressPrinter() });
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
      const isPath = target !== undefined && (existsSync(target) || PATH_LIKE.test(target));
      const isBare = target === undefined && !flags.deployment;
      if (flags.check && (isPath || isBare)) return checkHere(flags);
      if (isBare) command.help({ error: true });
      return isPath ? evaluatePath(target, flags) : evaluateOnServer(target, flags);
    },
  );
}
