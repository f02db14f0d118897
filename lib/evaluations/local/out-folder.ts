import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { LOCAL_OWNER } from "@/lib/common/skill-id";
import { jsonLine } from "@/lib/trials/export-data-set";
import type { StepStore } from "../context";
import { sandboxRuns } from "../evidence";
import { NOTHING_SPENT, type Spent, spentSchema } from "../meter";
import { reportMarkdown } from "../report/markdown";
import type { Report } from "../report/report-schema";
import { keptTasks } from "../report/skill-report";
import type { Step, StepPlace } from "../step-schemas";

const STEPS = "steps";

export async function writeWhole(file: string, content: string): Promise<void> {
  const part = `${file}.${randomUUID()}.part`;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(part, content);
  await rename(part, file);
}

/** Writes NAME.jsonl, or NAME-2.jsonl and so on if that holds something else, since a person may have corrected it. */
export async function writeCases(folder: string, name: string, content: string): Promise<string> {
  for (let number = 1; ; number++) {
    const file = path.join(folder, `${name}${number > 1 ? `-${number}` : ""}.jsonl`);
    const held = await readFile(file, "utf8").catch(() => null);
    if (held === null) await writeWhole(file, content);
    if (held === null || held === content) return file;
  }
}

/** A file that is missing or damaged is a step still to do. */
const readJson = (file: string): Promise<unknown> =>
  readFile(file, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);

const spentFile = (folder: string): string => path.join(folder, STEPS, "spent.json");

/** Makes the folder, unless that would overwrite files that no evaluation wrote. */
export async function claimFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((): string[] => []);
  const theirs = names.find((name) => /^(report\.md|(tasks|trials|runs)\.jsonl)$/.test(name));
  if (theirs && !names.includes(STEPS))
    throw new AppError("conflict", `${folder} holds a ${theirs} that no evaluation wrote. Give another --out.`);
  await mkdir(path.join(folder, STEPS), { recursive: true });
}

export async function spentIn(folder: string): Promise<Spent> {
  return spentSchema.safeParse(await readJson(spentFile(folder))).data ?? NOTHING_SPENT;
}

export function folderStore(folder: string): StepStore {
  const fileOf = ({ skill, stage, name }: StepPlace): string =>
    path.join(folder, STEPS, `${stage}-${digestOf([skill, name])}.json`);
  return {
    get: (place) => readJson(fileOf(place)) as Promise<Step | undefined>,
    put: (step) => writeWhole(fileOf(step), JSON.stringify(step, null, 2)),
    async drop(places) {
      await Promise.all(places.map((place) => rm(fileOf(place), { force: true })));
    },
    saveSpent: (spent) => writeWhole(spentFile(folder), JSON.stringify(spent)),
  };
}

/** A folder that names no owner gives a bare name, which a server resolves to its skill of that name. */
export const portable = (id: string): string =>
  id.startsWith(`${LOCAL_OWNER}/`) ? id.slice(LOCAL_OWNER.length + 1) : id;

export async function writeReport(folder: string, report: Report): Promise<void> {
  const named = <T>(records: T[], id: string): T[] => records.map((record) => ({ ...record, skills: [portable(id)] }));
  const trials = report.skills.flatMap((skill) => named(skill.trials, skill.id));
  const files = {
    "tasks.jsonl": report.skills.flatMap((skill) => named(keptTasks(skill), skill.id)),
    "trials.jsonl": trials,
    "runs.jsonl": sandboxRuns(trials, report.settings.judge),
  };
  for (const [name, records] of Object.entries(files))
    await writeWhole(path.join(folder, name), records.map(jsonLine).join(""));
  await writeWhole(path.join(folder, "report.md"), reportMarkdown(report));
}
