import { readText as decode } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import { type Fields, isFields } from "./fields";
import type { Source, SourceFile } from "./reading";
import { beside } from "./task-files";

export async function readText(file: SourceFile): Promise<string> {
  return decode([await file.read()]);
}

/** A JSON file beside the one being read. It only adds detail, so one that is missing or broken reads as empty. */
export async function readCompanion({ file, files }: Source, path: string): Promise<Fields> {
  const companion = files.get(beside(file, path));
  if (!companion) return {};
  const document = await readText(companion)
    .then((text) => parseJson(text, path))
    .catch(() => null);
  return isFields(document) ? document : {};
}
