import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { AppError, isAppError } from "@/lib/common/errors";
import { folderTree, type Reach } from "./folder-tree";
import { openUpload, type Upload } from "./open-upload";

/** An archive or a catalog on disk is held in memory, up to this many requests' worth. */
const MOST_REQUESTS = 8;

/** A folder, a SKILL.md in its folder, an archive or a catalog JSON. `root` is the folder, where there is one. */
export async function openPath(path: string, reach?: Reach): Promise<Upload & { root?: string }> {
  const root = await folderAt(path);
  if (root) return { tree: await folderTree(root, reach), root };
  try {
    return await openUpload(createReadStream(path), MOST_REQUESTS);
  } catch (error) {
    throw isAppError(error) ? new AppError(error.kind, `${path}: ${error.message}`) : error;
  }
}

/** The folder that a path means: itself, or the one that its SKILL.md is in. Undefined for any other file. */
export async function folderAt(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => null);
  if (!stats) throw new AppError("not_found", `There is no file or folder ${path}.`);
  return stats.isDirectory() ? path : basename(path).toLowerCase() === "skill.md" ? dirname(path) : undefined;
}

export function noSkillsIn(place: string): AppError {
  return new AppError("invalid", `${place} holds no skill: no folder in it has a SKILL.md.`);
}
