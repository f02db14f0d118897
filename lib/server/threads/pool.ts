import path from "node:path";
import pLimit from "p-limit";
import type { Piscina } from "piscina";
import { errorCode } from "@/db/errors";
import { AppError } from "@/lib/common/errors";
import type { RunInThread, Task } from "@/lib/common/off-thread";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { packageRoot } from "@/lib/common/settings/paths";
import type { Outcome } from "./thread";

export interface ThreadPool {
  run: RunInThread;
  /** How many threads are alive. */
  size(): number;
  stop(): Promise<void>;
}

/** Threads start when there is work and end when there is none, which gives their memory back. */
export function threadPool({
  filename = path.join(packageRoot(), "dist", "thread.js"),
  idleMs = 10_000,
} = {}): ThreadPool {
  // Tasks queue here and not in the pool, so that their time counts from their start.
  const inTurn = pLimit(limit("threads"));
  let pool: Piscina | undefined;
  let idle: NodeJS.Timeout | undefined;

  async function open(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    pool ??= new Piscina({
      filename,
      minThreads: 0,
      maxThreads: inTurn.concurrency,
      idleTimeout: idleMs,
      // A thread that waits on an atomic collects no garbage meanwhile.
      atomics: "disabled",
      // Elsewhere a priority belongs to the whole process.
      niceIncrement: process.platform === "linux" ? 5 : 0,
      resourceLimits: { maxOldGenerationSizeMb: limit("threadMemory") },
    }).on("error", () => {});
    return pool;
  }

  async function stop(): Promise<void> {
    clearTimeout(idle);
    const closing = pool;
    pool = undefined;
    await closing?.destroy();
  }

  async function runNow({ name, seconds }: Task, input: unknown): Promise<unknown> {
    clearTimeout(idle);
    const running = await open();
    const signal = AbortSignal.timeout(seconds * 1000);
    const outcome: Outcome = await running.run({ name, input }, { signal }).catch((error: unknown) => {
      if (signal.aborted) throw new AppError("too_large", `The work was stopped at its limit of ${seconds} s.`);
      if (errorCode(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new AppError("too_large", `The work needs more memory than ${describeLimit("threadMemory", "MiB")}.`);
    });
    if ("value" in outcome) return outcome.value;
    throw outcome.kind
      ? new AppError(outcome.kind, outcome.message, outcome.extra)
      : Object.assign(new Error(outcome.message), outcome.extra);
  }

  /** The pool replaces a thread that failed, and would keep that one for ever. */
  function stopOnceIdle(): void {
    clearTimeout(idle);
    idle = setTimeout(() => inTurn.activeCount === 0 && void stop(), idleMs).unref();
  }

  return {
    run: (task, input) => inTurn(runNow, task, input).finally(stopOnceIdle),
    size: () => pool?.threads.length ?? 0,
    stop,
  };
}
