import { lstat, rm } from "node:fs/promises";
import { AppError, isAppError } from "@/lib/common/errors";
import { readIfThere, replaceFile } from "../machine/files";
import type { Edit } from "./setup";

export interface Change {
  file: string;
  /** Undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
}

/** Every file that would change. Nothing is written, so one unreadable file leaves them all as they were. */
export async function planEdits(edits: [file: string, edit: Edit][]): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [file, edit] of edits) {
    const before = await readIfThere(file);
    try {
      const after = edit(before);
      if (after !== before) changes.push({ file, before, after });
    } catch (error) {
      throw isAppError(error) ? new AppError(error.kind, `${file}: ${error.message}. Nothing was changed.`) : error;
    }
  }
  return changes;
}

export async function applyChange({ file, after }: Change): Promise<void> {
  if (after !== undefined) await replaceFile(file, after);
  // Removing a link would leave the settings in the file that it points to.
  else if ((await lstat(file)).isSymbolicLink()) await replaceFile(file, file.endsWith(".json") ? "{}\n" : "");
  else await rm(file);
}
