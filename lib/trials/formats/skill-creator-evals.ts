import { posix } from "node:path";
import { type Fields, isFields, listIn, pick, textIn } from "./fields";
import { emptyReading, type Format, type Reading, type Source, skillOf } from "./reading";
import { taskNameOf } from "./skill-creator-runs";
import { beside, type InputFile, inputFile } from "./task-files";

const promptOf = (item: Fields): string | null => textIn(item, "prompt", "query", "input");
const evalsOf = (document: Fields): unknown[] => listIn(document, "evals", "test_cases", "tests", "cases");

function criteriaOf(item: Fields): Fields[] {
  const listed = listIn(item, "expectations", "assertions", "expected_behavior").map((check) =>
    isFields(check)
      ? { name: textIn(check, "text", "description", "assertion", "check", "name"), weight: pick(check, "weight") }
      : { name: check },
  );
  const expected = textIn(item, "expected_output");
  if (listed.length > 0 || expected === null) return listed;
  return [{ name: "Gives the expected output", description: expected }];
}

// Paths are relative to the skill's folder, one above evals.json; some authors count from the file itself.
function filesOf(item: Fields, { file, files }: Source): Promise<InputFile[]> {
  return Promise.all(
    listIn(item, "files").map((entry): InputFile | Promise<InputFile> => {
      const path = (isFields(entry) ? textIn(entry, "path", "name") : String(entry)) ?? "";
      if (isFields(entry) && typeof entry.content === "string")
        return { path, content: entry.content, encoding: "utf8" };
      const stays = !posix.isAbsolute(path) && !posix.normalize(path).startsWith("..");
      if (!stays) return inputFile(posix.basename(path), undefined);
      return inputFile(path, files.get(beside(file, "..", path)) ?? files.get(beside(file, path)));
    }),
  );
}

async function read(document: Fields, source: Source): Promise<Reading> {
  const reading = emptyReading();
  const skillNamedBy = (item: Fields): string | null =>
    textIn(item, "skill", "skill_name") ?? textIn(document, "skill_name", "skill");
  for (const [index, item] of evalsOf(document).entries()) {
    const place = `evals[${index}]`;
    if (!isFields(item)) {
      reading.refused.push({ place, message: "Expected an object with an id and a prompt." });
      continue;
    }
    const title = textIn(item, "name", "eval_name");
    const task = taskNameOf({ id: textIn(item, "id", "eval_id"), name: title }) ?? `eval-${index}`;
    const skills = [skillOf(source, skillNamedBy(item))];
    const files = await filesOf(item, source);
    const missing = files.filter((input) => input.content === null).map((input) => input.path);
    if (missing.length > 0) {
      reading.warnings.push(
        `${place}: ${missing.join(", ")} not found. Import the skill's folder to bring input files.`,
      );
    }
    reading.tasks.push({
      place,
      record: { task, title, skills, prompt: promptOf(item), files, criteria: criteriaOf(item) },
    });
  }
  return reading;
}

export const skillCreatorEvals: Format = {
  name: "skill-creator evals",
  recognizes: (document) => {
    const evals = evalsOf(document).filter(isFields);
    const hasResult = (item: Fields): boolean =>
      pick(item, "with_skill", "configuration", "runs", "results") !== undefined;
    return !pick(document, "runs") && evals.some((item) => promptOf(item) !== null) && !evals.some(hasResult);
  },
  read,
};
