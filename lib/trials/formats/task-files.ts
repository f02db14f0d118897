import { posix } from "node:path";
import type { SourceFile } from "./reading";

export type InputFile = { path: string; content: string | null; encoding: "utf8" | "base64" };

/** A task's input file, as text where it is text. Its content is null where the file was not among those given. */
export async function inputFile(path: string, file: SourceFile | undefined): Promise<InputFile> {
  if (!file) return { path, content: null, encoding: "utf8" };
  const bytes = Buffer.from(await file.read());
  const text = bytes.toString("utf8");
  const isText = !text.includes("\0") && bytes.equals(Buffer.from(text));
  return isText
    ? { path, content: text, encoding: "utf8" }
    : { path, content: bytes.toString("base64"), encoding: "base64" };
}

export function beside(file: SourceFile, ...segments: string[]): string {
  return posix.join(posix.dirname(file.path), ...segments);
}
