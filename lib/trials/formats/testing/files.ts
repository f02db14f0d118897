import { parseTask } from "../../task-record";
import { parseTrial } from "../../trial-record";
import { readFiles } from "../read-files";
import type { ImportOptions, SourceFile } from "../reading";

export function sourceFiles(contents: Record<string, unknown>, role: SourceFile["role"] = "named"): SourceFile[] {
  return Object.entries(contents).map(([path, content]) => ({
    path,
    role,
    read: async () => Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2)),
  }));
}

/** Reads files through to validated records, as an import does. */
export async function readAll(files: SourceFile[], options: ImportOptions = {}) {
  const readings = [];
  for await (const reading of readFiles(files, options)) readings.push(reading);
  return {
    trials: readings.flatMap((reading) => reading.trials.map(({ record }) => parseTrial(record))),
    tasks: readings.flatMap((reading) => reading.tasks.map(({ record }) => parseTask(record))),
    refused: readings.flatMap((reading) => reading.refused),
    warnings: readings.flatMap((reading) => reading.warnings).join("\n"),
  };
}

export const readOne = (path: string, content: unknown, options?: ImportOptions) =>
  readAll(sourceFiles({ [path]: content }), options);
export const readFolder = (contents: Record<string, unknown>, options?: ImportOptions) =>
  readAll(sourceFiles(contents, "found"), options);
