import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { AppError } from "@/lib/common/errors";
import { parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { skillPath } from "@/lib/common/skill-id";
import { note, plain, print, printJson } from "@/lib/common/terminal";
import { quote } from "@/lib/common/text";
import { describeEstimate, type Estimate } from "@/lib/evaluations/estimate";
import { claimFolder, writeReport } from "@/lib/evaluations/local/out-folder";
import { patchFile, writePatch } from "@/lib/evaluations/local/patch-file";
import { readSuite, tasksOfSkill } from "@/lib/evaluations/local/read-suite";
import { isActive, type Report } from "@/lib/evaluations/report/report-schema";
import type { AnyReport } from "@/lib/evaluations/server/report";
import type { Budget } from "@/lib/evaluations/settings";
import { addBudgetFlags, addResultFlags, type Flags, type ResultFlags, settingsFrom, textOfFile } from "./flags";
import { concludeImprovement } from "./improvement-report";
import { conclude, printCheck, progressPrinter } from "./report";
import { concludeTriggers } from "./trigger-report";

const POLL_MS = 1000;

export function routeOf(id: RowId | null): string {
  if (rowIdSchema.safeParse(id).success) return `/evaluations/${parse(rowIdSchema, id)}`;
  throw new AppError("invalid", `${quote(id)} is not an evaluation's number.`);
}

async function follow(server: Server, first: AnyReport, flags: ResultFlags): Promise<void> {
  note(`${server.url}/evaluations/${first.id}`);
  if (isActive(first.status)) note(`It carries on if you leave. To end it: skillgauge eval cancel ${first.id}`);
  for (const caution of first.cautions) note(`warning: ${caution}`);
  const onProgress = progressPrinter();
  let report = first;
  while (isActive(report.status)) {
    await sleep(POLL_MS * Math.max(1, Math.ceil(report.skills.length / 10)));
    report = await callApi<AnyReport>(server, routeOf(first.id), { retries: 8 });
    for (const { id, progress } of report.skills) onProgress(id, progress);
    if (report.kind !== "delta") onProgress(report.kind, report.progress);
  }
  if (report.kind === "triggers") return concludeTriggers(report, flags);
  if (report.kind === "improvement") {
    concludeImprovement(report, flags);
    if (flags.out) await writePatch(flags.out, report);
    if (flags.out && report.patch) note(`Wrote ${patchFile(flags.out)}.`);
    return;
  }
  if (flags.out) await claimFolder(flags.out);
  if (flags.out) await writeReport(flags.out, report);
  conclude(report, flags);
}

async function keepSuite(server: Server, skill: string | undefined, { suite, estimate }: Flags): Promise<void> {
  if (!suite) return;
  if (!skill?.includes("/")) throw new AppError("invalid", "On a server, --suite needs a skill's full id, owner/name.");
  if (estimate)
    throw new AppError("invalid", "On a server, --suite replaces the kept suite, so it cannot go with --estimate.");
  const tasks = await readSuite(suite, skill);
  const own = tasksOfSkill(tasks, skill);
  await callApi(server, `${skillPath(skill)}/suite`, { method: "PUT", json: { tasks: own.length > 0 ? own : tasks } });
}

export function printEstimate(estimate: Estimate, { json }: ResultFlags): void {
  if (json) printJson(estimate);
  else print(describeEstimate(estimate));
  for (const warning of estimate.warnings ?? []) note(`warning: ${warning}`);
}

/** `choice` holds what another kind of evaluation adds to the request. */
export async function evaluateOnServer(skill: string | undefined, flags: Flags, choice: object = {}): Promise<void> {
  if (flags.price) throw new AppError("invalid", "A server uses its own prices: set them on its Models page.");
  const source = flags.suite ? "suite" : flags.generate ? "generate" : "auto";
  const intent = await textOfFile(flags.intent, "--intent");
  const json = { ...(await settingsFrom(flags)), skill, deployment: flags.deployment, intent, source, ...choice };
  const server = await findServer();
  if (flags.check) return printCheck(await callApi(server, "/evaluations/check", { json }), flags);
  await keepSuite(server, skill, flags);
  if (flags.estimate) return printEstimate(await callApi(server, "/evaluations/estimate", { json }), flags);
  if (flags.out) await claimFolder(flags.out);
  const started = await callApi<AnyReport>(server, "/evaluations", { json });
  note(describeEstimate(started.estimate));
  for (const warning of started.estimate.warnings ?? []) note(`warning: ${warning}`);
  await follow(server, started, flags);
}

export function defineControls(parent: Command): void {
  const control = (name: string, summary: string): Command =>
    parent.command(name).description(summary).argument("<number>", "the evaluation");
  addResultFlags(control("show", "Follow an evaluation on the server, and print its report")).action(
    async (id: string, flags: ResultFlags) => {
      const server = await findServer();
      await follow(server, await callApi(server, routeOf(id)), flags);
    },
  );
  addResultFlags(addBudgetFlags(control("resume", "Carry on an evaluation on the server"))).action(
    async (id: string, { maxTokens, maxUsd, ...flags }: ResultFlags & Budget) => {
      const server = await findServer();
      await follow(server, await callApi(server, `${routeOf(id)}/resume`, { json: { maxTokens, maxUsd } }), flags);
    },
  );
  control("withdraw", "Take an evaluation's trials and runs out of every figure")
    .option("--undo", "put them back")
    .option("--json", "print the report as JSON")
    .action(async (id: string, { json, undo }: ResultFlags & { undo?: boolean }) => {
      const request = { method: "PUT", json: { withdrawn: !undo } } as const;
      const report = await callApi<Report>(await findServer(), `${routeOf(id)}/withdrawal`, request);
      if (json) printJson(report);
      else print(`Evaluation ${report.id} ${undo ? "counts again" : "is withdrawn"}.`);
    });
  control("cancel", "End an evaluation on the server, keeping its finished steps")
    .option("--json", "print the report as JSON")
    .action(async (id: string, { json }: ResultFlags) => {
      const report = await callApi<Report>(await findServer(), `${routeOf(id)}/cancel`, { json: {} });
      if (json) printJson(report);
      else print(plain(report.message ?? ""));
    });
}
