import { singleton } from "./singleton";

export interface Task {
  /** Its key in `lib/server/threads/tasks.ts`. */
  name: string;
  /** How long it may run. A task that reads a stranger's request should take seconds at most. */
  seconds: number;
}

export type RunInThread = (task: Task, input: unknown) => Promise<unknown>;

/** Set by a server or a worker. A command has nobody to hold up, and no threads. */
export const threads = singleton<{ run?: RunInThread }>("threads", () => ({}));

export type OffThread<Input, Output> = ((input: Input) => Promise<Output>) & {
  task: Task;
  /** The work itself, in the calling thread. */
  here(input: Input): Output | Promise<Output>;
};

/**
 * Work that would hold up the event loop. Its input and output are copied between threads, so they hold only data, and
 * it cannot use the database. Past its time or the threads' memory, it fails with `too_large`.
 */
export function offThread<Input, Output>(
  task: Task,
  here: (input: Input) => Output | Promise<Output>,
): OffThread<Input, Output> {
  const run = async (input: Input): Promise<Output> =>
    threads.run ? ((await threads.run(task, input)) as Output) : here(input);
  return Object.assign(run, { task, here });
}
