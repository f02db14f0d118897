import { type ChildProcess, spawn } from "node:child_process";
import { setPriority } from "node:os";
import type { WayOfAsking } from "@/lib/runs/record";
import type { Load } from "./hook-event";
import type { LoggedRun } from "./session-log";

/** What a hook leaves to a process in the background, so that the agent never waits for a disk or a server. */
export interface Errand {
  connection?: string;
  agent: string;
  ask: WayOfAsking;
  session: string;
  model?: string;
  opened: (LoggedRun & Partial<Load> & { interrupted?: boolean })[];
  /** To be read from where it was last left. */
  transcript?: string;
}

/** A sync, which goes on even if the hook stops waiting for it. */
export interface SyncErrand {
  sync: { agent: string; connection: string; cwd: string; offline: boolean; isSlow?: boolean };
}

export const ERRAND_VARIABLE = "SKILLGAUGE_ERRAND";
const LOW_PRIORITY = 10;

/** By a variable and not a file, so that it is still sent when the disk is full. */
export function startErrand(errand: Errand | SyncErrand): ChildProcess {
  const child = spawn(process.execPath, [process.argv[1] as string, "hook", "--background"], {
    env: { ...process.env, [ERRAND_VARIABLE]: JSON.stringify(errand) },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  child.on("error", () => {}).unref();
  if (child.pid && !("sync" in errand)) setPriority(child.pid, LOW_PRIORITY);
  return child;
}
