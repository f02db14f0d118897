import { errorCode } from "@/db/errors";
import { type ErrorKind, isAppError, messageOf } from "@/lib/common/errors";
import { TASKS } from "./tasks";

/** An error is sent as data, since a copy between threads loses its kind and code. */
export type Outcome = { value: unknown } | { kind?: ErrorKind; message: string; extra: Record<string, unknown> };

/** What each thread of the pool runs. It is built into `dist/thread.js`. */
export default async function runTask({ name, input }: { name: keyof typeof TASKS; input: never }): Promise<Outcome> {
  try {
    return { value: await (await TASKS[name]()).here(input) };
  } catch (error) {
    if (isAppError(error)) return { kind: error.kind, message: error.message, extra: error.extra };
    return { message: messageOf(error), extra: { code: errorCode(error), stack: (error as Error | null)?.stack } };
  }
}
