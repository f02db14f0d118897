import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, mkdir, readdir, readlink, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/common/errors";
import { compareCodePoints, quote } from "@/lib/common/text";
import { isClutter } from "@/lib/decoding/skills/clutter";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";
import type { Work } from "../step-schemas";
import type { Mask } from "./mask";

const MOST_ENTRIES = 5000;
const MOST_FILES_KEPT = 200;
const MOST_BYTES_A_FILE = 40_000;
const MOST_CHARS_KEPT = 160_000;

/** Whatever is in the way is removed, never followed: a script may have left a link to this machine's files. */
export async function clearWay(root: string, relative: string): Promise<string> {
  const parts = relative.split(/[\\/]/).filter((part) => part && part !== ".");
  if (parts.length === 0 || parts.includes(".."))
    throw new AppError("invalid", `${quote(relative)} is no path within the workspace.`);
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = path.join(root, ...parts.slice(0, depth));
    if ((await lstat(folder).catch(() => null))?.isDirectory()) continue;
    await rm(folder, { force: true });
    await mkdir(folder);
  }
  const target = path.join(root, ...parts);
  await rm(target, { recursive: true, force: true });
  return target;
}

export async function placeFiles(root: string, files: SkillFile[]): Promise<void> {
  for (const { path: relative, bytes, executable } of files) {
    try {
      await writeFile(await clearWay(root, relative), bytes, { mode: executable ? 0o755 : 0o644, flag: "wx" });
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? "its path is not valid";
      throw new AppError("invalid", `The file ${quote(relative)} cannot be written: ${cause}.`);
    }
  }
}

/** A fingerprint of each file, shallowest first. Links are noted and never followed. */
export async function listFiles(root: string): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const folders = [""];
  for (const folder of folders) {
    const entries = await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((a, b) => compareCodePoints(a.name, b.name))) {
      const relative = path.posix.join(folder, entry.name);
      if (found.size + folders.length > MOST_ENTRIES) return found;
      if (isClutter(relative)) continue;
      if (entry.isDirectory()) folders.push(relative);
      else if (entry.isFile() || entry.isSymbolicLink())
        found.set(relative, await fingerprint(path.join(root, relative)).catch(() => "unreadable"));
    }
  }
  return found;
}

async function fingerprint(file: string): Promise<string> {
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return `link ${await readlink(file)}`;
  const start = await readStart(file);
  const rest = stats.size > start.length ? stats.mtimeMs : "";
  return `${stats.size} ${rest} ${createHash("sha256").update(start).digest("hex")}`;
}

async function readStart(file: string): Promise<Buffer> {
  return Buffer.concat(await createReadStream(file, { end: MOST_BYTES_A_FILE - 1 }).toArray());
}

async function describe(file: string, mask: Mask): Promise<string> {
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return mask(`[a link to ${await readlink(file)}]`);
  const start = await readStart(file);
  if (start.includes(0)) return `[a binary file of ${stats.size} bytes]`;
  const wasCut = stats.size > start.length;
  return mask(start.toString(), wasCut) + (wasCut ? `\n[cut short: the file has ${stats.size} bytes]` : "");
}

/** What differs from `before`, with as much content as a judge can read. */
export async function changedFiles(root: string, before: Map<string, string>, mask: Mask): Promise<Work["files"]> {
  const after = await listFiles(root);
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  const files: Work["files"] = [];
  let room = MOST_CHARS_KEPT;
  for (const file of changed.slice(0, MOST_FILES_KEPT)) {
    const change = !after.has(file) ? "deleted" : before.has(file) ? "changed" : "added";
    const isRead = change !== "deleted" && room > 0;
    const content = isRead ? await describe(path.join(root, file), mask).catch(() => null) : null;
    room -= content?.length ?? 0;
    files.push({ path: mask(file), change, content });
  }
  return files;
}
