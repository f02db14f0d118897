import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { AppError, messageOf } from "@/lib/common/errors";

export interface Limits {
  timeoutMs: number;
  /** For stdout and stderr together. A process that writes more is ended. */
  outputBytes: number;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
  cut: "out_of_time" | "too_much_output" | "too_much_disk" | "too_many_processes" | null;
  /** How long before its end it last wrote to stdout. */
  silentMs: number;
}

export interface Launch extends Limits {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
  signal?: AbortSignal;
  /** Given each line of stdout. It is ended, and not counted as cut, once this says so. */
  until?(line: string): boolean;
  /** Asked again and again while it runs. It is ended for the reason that this gives. */
  watch?(pid: number): Promise<Finished["cut"]>;
}

const FILE_BLOCKS = 1024 * 1024;
const PIPE_GRACE_MS = 1000;
const WATCH_MS = 500;

/** Sets the limits, then says on descriptor 3 that it got this far: a broken sandbox is no failed command. */
export function withLimits(
  { memoryMb, threads }: { memoryMb: number; threads: number | null },
  argv: string[],
): string[] {
  // bash calls it -u, and dash -p.
  const tasks = threads ? `{ ulimit -u ${threads} || ulimit -p ${threads}; } 2>/dev/null; ` : "";
  const script = `${tasks}ulimit -c 0; ulimit -f ${FILE_BLOCKS}; ulimit -d ${memoryMb * 1024}; printf . >&3; exec 3>&- "$@"`;
  return ["/bin/sh", "-c", script, "sh", ...argv];
}

/** Runs a command made by `withLimits`, and leaves nothing of its process group behind. */
export async function runProcess({ argv: [program = "", ...args], cwd, env, ...launch }: Launch): Promise<Finished> {
  launch.signal?.throwIfAborted();
  const child = spawn(/* turbopackIgnore: true */ program, args, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let [cut, started, room] = [null as Finished["cut"], false, launch.outputBytes];
  let [wroteAt, hasExited] = [performance.now(), false];
  const kill = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has gone already.
    }
  };
  const stop = (why: Finished["cut"]): void => {
    cut ??= why;
    kill();
  };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk: Buffer) => {
      if (name === "stdout") wroteAt = performance.now();
      if (room > 0) output[name].push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop("too_much_output");
    });
  }
  if (launch.until) createInterface(child.stdout).on("line", (line) => launch.until?.(line) && kill());
  child.stdio[3]?.on("data", () => {
    started = true;
  });
  child.stdin.on("error", () => {}).end(launch.input);
  const timer = setTimeout(() => stop("out_of_time"), launch.timeoutMs);
  const watcher = setTimeout(async () => {
    const why = child.pid && !hasExited ? await launch.watch?.(child.pid) : null;
    if (hasExited) return;
    if (why) stop(why);
    else watcher.refresh();
  }, WATCH_MS);
  launch.signal?.addEventListener("abort", kill);
  child.once("exit", () => {
    hasExited = true;
    clearTimeout(timer);
    kill();
    // Without a sandbox, a daemon that left the group could hold the pipes open for ever.
    setTimeout(() => child.stdio.map((stream) => stream?.destroy()), PIPE_GRACE_MS).unref();
  });
  try {
    const [code] = await once(child, "close").catch((error: unknown) => {
      throw new AppError("unavailable", `The sandbox did not start: ${messageOf(error)}`);
    });
    launch.signal?.throwIfAborted();
    const [stdout, stderr] = [Buffer.concat(output.stdout).toString(), Buffer.concat(output.stderr).toString()];
    if (!started && !cut) throw new AppError("unavailable", `The sandbox did not start: ${stderr.trim()}`);
    return { code, stdout, stderr, cut, silentMs: performance.now() - wroteAt };
  } finally {
    hasExited = true;
    clearTimeout(watcher);
    clearTimeout(timer);
    launch.signal?.removeEventListener("abort", kill);
  }
}
