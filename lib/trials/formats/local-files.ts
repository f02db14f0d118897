import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/common/errors";
import { type FileRole, roleInFolder, roleWhenNamed } from "./file-roles";
import type { SourceFile } from "./reading";

const SKILL_FOLDER_DEPTH = 4;
const TESSL_PART = /^(criteria\.json|task\.md|scenario\.json)$/;

const slashed = (file: string): string => file.split(path.sep).join("/");

function enclosingSkill(file: string): string | undefined {
  let folder = path.dirname(file);
  for (let depth = 0; depth < SKILL_FOLDER_DEPTH; depth++, folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, "SKILL.md"))) return path.basename(folder);
  }
  return undefined;
}

function sourceFile(file: string, role: FileRole): SourceFile {
  return {
    path: slashed(file),
    role,
    enclosingSkill: role === "companion" ? undefined : enclosingSkill(file),
    read: () => readFile(file),
  };
}

/** Links are not followed: a task must not be able to name a file outside the folder as its input. */
async function* walk(folder: string): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    if (entry.name.startsWith(".") && entry.isFile()) continue;
    if (entry.isFile()) yield path.join(folder, entry.name);
    else if (entry.isDirectory() && entry.name !== "node_modules" && entry.name !== ".git")
      yield* walk(path.join(folder, entry.name));
  }
}

async function inFolder(folder: string): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for await (const file of walk(folder)) {
    files.push(sourceFile(file, roleInFolder(slashed(path.relative(path.dirname(folder), file))) ?? "companion"));
  }
  return files;
}

async function filesAt(given: string): Promise<SourceFile[]> {
  const absolute = path.resolve(given);
  const found = await stat(absolute).catch(() => {
    throw new AppError("not_found", `There is no file or folder ${given}.`);
  });
  if (found.isDirectory()) return inFolder(absolute);
  if (!TESSL_PART.test(path.basename(absolute))) return [sourceFile(absolute, roleWhenNamed(slashed(absolute)))];
  // Any part of a Tessl scenario stands for the whole.
  const scenario = await inFolder(path.dirname(absolute));
  const criteria = slashed(path.join(path.dirname(absolute), "criteria.json"));
  return scenario.map((file) => ({ ...file, role: file.path === criteria ? "named" : "companion" }));
}

/** The files at these paths, unread. Paths are absolute, since a folder's name can name a task or a condition. */
export async function localFiles(paths: string[]): Promise<SourceFile[]> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  // Where paths overlap, the last entry for a file is the one that is read.
  return files.sort((a, b) => Number(a.role !== "companion") - Number(b.role !== "companion"));
}
