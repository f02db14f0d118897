import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fields, parsed } from "@/lib/runs/transcripts/event";

/** A lock names its holder a moment after it is taken. */
const UNNAMED_MS = 1000;

/**
 * Offline, OpenCode tries to install a package as it ends, and often exits holding that lock. Its next start then waits
 * a minute for the lock, but only if it has a plugin. So ours releases the lock that its own process leaves behind.
 */
export function releaseInstallLock(
  configFolder: string,
  stateFolder = process.env.XDG_STATE_HOME || path.join(homedir(), ".local", "state"),
): void {
  try {
    const name = createHash("sha1").update(`npm-install:${configFolder}`).digest("hex");
    const lock = path.join(stateFolder, "opencode", "locks", `${name}.lock`);
    const meta = path.join(lock, "meta.json");
    const { pid } = fields(existsSync(meta) ? parsed(readFileSync(meta, "utf8")) : undefined);
    const isOwn = pid === undefined ? Date.now() - statSync(lock).mtimeMs < UNNAMED_MS : pid === process.pid;
    if (isOwn) rmSync(lock, { recursive: true });
  } catch {
    // There is usually no lock.
  }
}
