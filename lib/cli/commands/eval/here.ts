import { createReadStream, existsSync, statSync } from "node:fs";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { note } from "@/lib/common/terminal";
import { ownerSchema } from "@/lib/decoding/skills/skill-names";
import { describeEstimate, type Estimate } from "@/lib/evaluations/estimate";
import type { LocalRun } from "@/lib/evaluations/local/evaluate-locally";
import { type LocalSubject, loadSubjects } from "@/lib/evaluations/local/load-subjects";
import type { Subject } from "@/lib/evaluations/subject";
import { installed, userOnlyWarnings, withoutNamesakes } from "@/lib/evaluations/triggers/library";
import type { TriggerPlan } from "@/lib/evaluations/triggers/plan";
import { checkPrompts, type GivenPrompt } from "@/lib/evaluations/triggers/prompts";
import { readPrompts } from "@/lib/evaluations/triggers/read-prompts";
import { type Flags, textOfFile } from "./flags";
import { progressPrinter } from "./report";

/** No id looks like this, so a mistyped path is reported as one. */
const PATH_LIKE = /^[./~]|\\|\/.*\/|\/$|\.(?:zip|t?gz|tar|md)$/i;

const warn = (message: string): void => note(`warning: ${message}`);

export const isLocal = (target: string): boolean => existsSync(target) || PATH_LIKE.test(target);

export async function subjectsAt(target: string, out: string, flags: Flags): Promise<LocalSubject[]> {
  if (flags.deployment) throw new AppError("invalid", "--deployment needs a skill on a server, not a path.");
  return loadSubjects(target, {
    out,
    suite: flags.suite,
    owner: flags.owner === undefined ? undefined : parse(ownerSchema, flags.owner),
    guidance: await textOfFile(flags.intent, "--intent"),
    warn,
  });
}

export async function promptsOf({ prompts: file }: Flags): Promise<GivenPrompt[] | undefined> {
  if (file === undefined) return undefined;
  if (!existsSync(file) || statSync(file).isDirectory())
    throw new AppError("not_found", `--prompts: there is no file ${file}.`);
  return readPrompts(createReadStream(file), file);
}

/** These skills under test, with each `--library` installed beside them. */
export async function triggerPlanOf(
  subjects: Subject[],
  out: string,
  flags: Flags,
  count: number,
): Promise<TriggerPlan> {
  const others: Subject[] = [];
  for (const folder of flags.library ?? []) others.push(...(await loadSubjects(folder, { out, guidance: null, warn })));
  const isTested = ({ name, digest }: Subject): boolean =>
    subjects.some((own) => own.name === name && own.digest === digest);
  const { tested, library, warnings } = withoutNamesakes(
    subjects.map(installed),
    others.filter((skill) => !isTested(skill)).map(installed),
  );
  [...warnings, ...userOnlyWarnings(tested)].forEach(warn);
  const given = await promptsOf(flags);
  return { tested, library, count, prompts: given ? checkPrompts(given, tested, library, flags.prompts) : null };
}

/** Says what a run on this machine will take, and has Ctrl-C end it with its steps kept. */
export function beginHere(
  target: string,
  estimate: Estimate,
  cautions: string[],
): Pick<LocalRun, "env" | "signal" | "hidden" | "onProgress"> {
  note(describeEstimate(estimate));
  [...(estimate.warnings ?? []), ...cautions].forEach(warn);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  return { env: process.env, signal: stop.signal, hidden: [target, process.cwd()], onProgress: progressPrinter() };
}
