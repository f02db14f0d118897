import { sha256 } from "@/lib/common/digest";

export interface SkillFile {
  /** Relative to the skill's folder, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  executable?: boolean;
}

export const MAIN_FILE = "SKILL.md";

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** Of paths and contents only, so a folder and any archive of it give the same digest. */
export function digestOfFiles(files: SkillFile[]): string {
  return sha256(JSON.stringify(files.toSorted(byPath).map((file) => [file.path, sha256(file.bytes)])));
}
