import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import type { Server } from "@/lib/client/client";
import { sha256 } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { digestOfFiles, MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import { zipTree } from "@/lib/decoding/skills/zip-tree";
import type { Assignment } from "@/lib/machines/schemas";
import type { Copy } from "./state";
import { filesUnder } from "./survey";

const DOWNLOAD_MS = 60_000;
const MOST = { entries: 20_000, bytes: 256 * 2 ** 20 };

/** A skill's files, once both the archive and the files themselves have the digests that the assignment gives. */
export async function download({ url, key }: Server, wanted: Assignment["skills"][number]): Promise<SkillFile[]> {
  const refused = (why: string): AppError => new AppError("invalid", `Its archive ${why}, so nothing was installed.`);
  const reply = await fetch(url + wanted.url, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
    redirect: "error",
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  });
  if (!reply.ok) throw refused(`could not be fetched (${reply.status})`);
  const bytes = Buffer.from(await reply.arrayBuffer());
  if (`sha256:${sha256(bytes)}` !== wanted.digest) throw refused("has the wrong digest");
  const { entries, skipped } = await zipTree(bytes, MOST.entries, { followLinks: false });
  if (skipped[0]) throw refused(`holds ${skipped[0].path} (${skipped[0].message})`);
  if (entries.reduce((sum, { size }) => sum + size, 0) > MOST.bytes) throw refused("is too large");
  const files: SkillFile[] = [];
  for (const { path, executable, read } of entries) files.push({ path, executable, bytes: await read() });
  if (!files.some((file) => file.path === MAIN_FILE) || digestOfFiles(files) !== wanted.version)
    throw refused("does not hold the files of that version");
  return files;
}

export const exists = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** Of the copies that sync may have left in a folder, the one whose files are all there, unedited. */
export function intactCopy(folder: string, copies: Copy[] = []): Copy | undefined {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  return copies.find(({ version, files }) => {
    try {
      return (
        digestOfFiles(files.map((file) => ({ path: file, bytes: readFileSync(path.join(folder, file)) }))) === version
      );
    } catch {
      return false;
    }
  });
}

/** Whether deleting the folder would lose nothing that a person or a skill put there. */
export function isPristine(folder: string, copies?: Copy[]): boolean {
  const files = new Set(intactCopy(folder, copies)?.files);
  return files.size > 0 && filesUnder(folder).every((file) => files.has(file));
}

/** A folder cannot be renamed from one disk to another, so a link to another disk is followed. */
function onItsDisk(root: string): string {
  return existsSync(root) && statSync(root).dev !== statSync(path.dirname(root)).dev ? realpathSync(root) : root;
}

/** Changes one folder of skills. Its work is done beside that folder, on the same disk, where no agent looks. */
export class SkillsFolder {
  private readonly work: string;
  /** Where edited copies are kept. */
  readonly aside: string;

  constructor(readonly root: string) {
    const place = onItsDisk(root);
    this.work = `${place}-being-synced`;
    this.aside = `${place}-set-aside`;
  }

  /** After a sync that was cut off between its two renames, puts the old version back. */
  recover(): void {
    const old = path.join(this.work, "old");
    for (const name of existsSync(old) ? readdirSync(old) : [])
      if (!exists(path.join(this.root, name))) renameSync(path.join(old, name), path.join(this.root, name));
    rmSync(this.work, { recursive: true, force: true });
  }

  /** Puts these files, or nothing, in a skill's place. Gives where the earlier copy was set aside, if it had to be kept. */
  replace(name: string, files: SkillFile[] | undefined, keepEarlier: boolean): string | undefined {
    const [folder, fresh] = [path.join(this.root, name), path.join(this.work, "new", name)];
    const stamp = new Date().toISOString().replace(/[:.]/g, "-");
    const aside = keepEarlier
      ? path.join(this.aside, `${name}-${stamp}`)
      : path.join(this.work, files ? "old" : "removed", name);
    try {
      for (const file of files ?? []) {
        mkdirSync(path.dirname(path.join(fresh, file.path)), { recursive: true });
        writeFileSync(path.join(fresh, file.path), file.bytes, {
          mode: file.executable ? 0o755 : 0o644,
          flag: "wx",
          flush: true,
        });
      }
      if (exists(folder)) {
        mkdirSync(path.dirname(aside), { recursive: true });
        renameSync(folder, aside);
      }
      if (files) renameSync(fresh, folder);
    } finally {
      this.recover();
    }
    return keepEarlier ? aside : undefined;
  }
}
