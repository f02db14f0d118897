import { posix } from "node:path";
import { AppError } from "@/lib/common/errors";
import { readCompanion, readText } from "./documents";
import { type Fields, isFields, listIn, pick, textIn } from "./fields";
import { emptyReading, type Format, type Reading, type Source, skillOf } from "./reading";
import { beside, type InputFile, inputFile } from "./task-files";

const INPUT_FOLDERS = ["inputs", "resources"];

const checklistOf = (document: Fields): unknown[] => listIn(document, "checklist", "criteria");

function criterionOf(item: unknown): Fields {
  if (!isFields(item)) return { name: item };
  const description = textIn(item, "description");
  const weight = pick(item, "max_score", "weight", "points");
  return { name: textIn(item, "name", "id") ?? description, description, weight };
}

function inputsOf({ file, files }: Source): Promise<InputFile[]> {
  const folders = INPUT_FOLDERS.map((folder) => `${beside(file, folder)}/`);
  const inputs = [...files.values()].filter((input) => folders.some((folder) => input.path.startsWith(folder)));
  return Promise.all(inputs.map((input) => inputFile(posix.relative(beside(file), input.path), input)));
}

async function read(document: Fields, source: Source): Promise<Reading> {
  const { file, files } = source;
  const brief = files.get(beside(file, "task.md"));
  if (!brief)
    throw new AppError("invalid", "A Tessl scenario needs task.md beside criteria.json. Give its whole folder.");
  const criteria = checklistOf(document).map(criterionOf);
  if (criteria.length === 0) throw new AppError("invalid", 'It has no criteria: expected a "checklist" list.');
  const prompt = await readText(brief);
  const heading = /^#\s+(.+)$/m.exec(prompt)?.[1]?.trim();
  const folder = posix.basename(beside(file));
  const setup = files.get(beside(file, "setup.sh"));
  const record = {
    task: folder === "." ? (textIn(document, "name") ?? heading) : folder,
    title: textIn(await readCompanion(source, "scenario.json"), "description") ?? heading,
    skills: [skillOf(source, null)],
    prompt,
    criteria,
    files: await inputsOf(source),
    setup: setup && (await readText(setup)),
  };
  return { ...emptyReading(), tasks: [{ record }] };
}

export const tesslScenario: Format = {
  name: "Tessl scenario",
  recognizes: (document, { file }) =>
    posix.basename(file.path) === "criteria.json" || textIn(document, "type") === "weighted_checklist",
  read,
};
