import { type SpawnOptions, spawn } from "node:child_process";
import type { Readable } from "node:stream";

const FORWARDED = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR2"] as const;
const LAST_OUTPUT_MS = 500;

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Someone pressed Ctrl-C. */
  interrupted: boolean;
}

/** Runs a program to its end, passing on the signals sent to this process. Rejects if it cannot start. */
export function runChild(
  [program = "", ...args]: string[],
  options: SpawnOptions,
  onOutput?: (output: Readable) => void,
): Promise<Ending> {
  // A terminal sends its keys' signals to the child too, and many agents quit on a second Ctrl-C.
  const atTerminal = process.stdin.isTTY || process.stderr.isTTY;
  const received = new Set<NodeJS.Signals>();
  const forward = (signal: NodeJS.Signals): void => {
    received.add(signal);
    if (!atTerminal || (signal !== "SIGINT" && signal !== "SIGQUIT")) child.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  const child = spawn(program, args, options);
  if (child.stdout) onOutput?.(child.stdout);
  return new Promise<Ending>((resolve, reject) => {
    child.once("error", reject);
    child.once("exit", () => {
      for (const signal of FORWARDED) process.off(signal, forward);
      // What a stopped command left running may hold its output open.
      if (received.size > 0) setTimeout(() => child.stdout?.destroy(), LAST_OUTPUT_MS).unref();
    });
    child.once("close", (code, signal) => resolve({ code, signal, interrupted: received.has("SIGINT") }));
  });
}
