import { AppError, isAppError } from "@/lib/common/errors";
import { isZip, readText } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import { unlessPlaceholder } from "../record-parts";
import { claudePluginEval } from "./claude-plugin-eval";
import { readDataSet } from "./data-set";
import { type Fields, isFields, textIn } from "./fields";
import { WELL_KNOWN } from "./file-roles";
import { harborJob } from "./harbor-job";
import { emptyReading, type ImportOptions, type Placed, type Reading, type Source, type SourceFile } from "./reading";
import { skillCreatorBenchmark } from "./skill-creator-benchmark";
import { skillCreatorEvals } from "./skill-creator-evals";
import { tesslScenario } from "./tessl-scenario";

const FORMATS = [claudePluginEval, harborJob, tesslScenario, skillCreatorEvals, skillCreatorBenchmark];
const OWN_FORMAT = "Skillgauge records";

export type FileReading = Reading & { file: string; format: string };

/** The file as one JSON object. A bare list is skill-creator's evals or runs, unless its records are our own. */
function documentOf(text: string): Fields | AppError | null {
  if (!/^\s*[{[]/.test(text)) return null;
  try {
    const value = parseJson(text, "The file");
    if (isFields(value)) return "task" in value && ("condition" in value || "prompt" in value) ? null : value;
    const [first] = value as unknown[];
    if (!isFields(first) || textIn(first, "task", "task_id", "task_name") !== null) return null;
    return "prompt" in first ? { evals: value } : { runs: value };
  } catch (error) {
    if (isAppError(error)) return error;
    throw error;
  }
}

async function readFile(source: Source): Promise<(Reading & { format: string }) | null> {
  const bytes = await source.file.read();
  const text = isZip(bytes) ? "" : await readText([bytes]);
  const isTaskList = /(^|\/)tasks\.jsonl$/.test(source.file.path);
  if (isTaskList && text.trim() === "") return null;
  const document = documentOf(text);
  if (document && !isAppError(document)) {
    const format = FORMATS.find((each) => each.recognizes(document, source));
    if (format) {
      return { format: format.name, ...(await refusingAlone(() => format.read(document, source))) };
    }
  }
  const own = await readDataSet(bytes, source);
  if (own) return { format: OWN_FORMAT, ...own };
  if (isAppError(document) && /\.json$/i.test(source.file.path)) throw document;
  const known = [OWN_FORMAT, ...FORMATS.map((format) => format.name)].join(", ");
  throw new AppError("unsupported", `It holds no trials or tasks in a known format (${known}).`);
}

async function refusingAlone(read: () => Reading | Promise<Reading>): Promise<Reading> {
  try {
    return await read();
  } catch (error) {
    return refusal(error);
  }
}

function refusal(error: unknown): Reading {
  if (!isAppError(error) || error.kind === "too_large") throw error;
  return { ...emptyReading(), refused: [{ message: error.message }] };
}

function labelled({ record, ...place }: Placed, options: ImportOptions): Placed {
  const labels = (["agent", "model", "version"] as const).map((field) => [
    field,
    unlessPlaceholder(record[field] as string | null) ??
      (field === "version" && record.condition === "old_skill" ? null : options[field]),
  ]);
  return { ...place, record: { ...record, ...Object.fromEntries(labels) } };
}

/** Reads each file in whichever format its content shows. A fault in one file leaves the others to be read. */
export async function* readFiles(given: SourceFile[], options: ImportOptions): AsyncGenerator<FileReading> {
  const files = new Map(given.map((file) => [file.path, file]));
  for (const file of files.values()) {
    if (file.role === "companion") continue;
    const reading = await readFile({ file, files, options }).catch((error: unknown) => {
      const refused = { format: "unknown", ...refusal(error) };
      // Many tools write a result.json, so only a broken one is worth a word.
      const isBrokenResult = file.path.endsWith("/result.json") && isAppError(error) && error.kind === "malformed";
      return file.role === "named" || WELL_KNOWN.test(file.path) || isBrokenResult ? refused : null;
    });
    if (reading) yield { ...reading, file: file.path, trials: reading.trials.map((trial) => labelled(trial, options)) };
  }
}
