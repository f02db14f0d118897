import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { AppError, isAppError } from "@/lib/common/errors";
import { folderTree } from "./folder-tree";
import { openUpload, type Upload } from "./open-upload";

/** An archive or a catalog on disk is held in memory, up to this many requests' worth. */
const MOST_REQUESTS = 8;

/** A folder, a SKILL.md in its folder, an archive or a catalog JSON. `root` is the folder, where there is one. */
export async function openPath(path: string): Promise<Upload & { root?: string }> {
  const stats = await stat(path).catch(() => null);
  if (!stats) throw new AppError("not_found", `There is no file or folder ${path}.`);
  const root = stats.isDirectory() ? path : basename(path).toLowerCase() === "skill.md" ? dirname(path) : undefined;
  if (root) return { tree: await folderTree(root), root };
  try {
    return await openUpload(createReadStream(path), MOST_REQUESTS);
  } catch (error) {
    throw isAppError(error) ? new AppError(error.kind, `${path}: ${error.message}`) : error;
  }
}

export function noSkillsIn(place: string): AppError {
  return new AppError("invalid", `${place} holds no skill: no folder in it has a SKILL.md.`);
}
