import pino from "pino";
import { singleton } from "../singleton";

/** Drizzle's errors quote the statement's parameters, which may hold users' text or secrets. Keep only the cause. */
export function withoutParameters(error: unknown): unknown {
  return error instanceof Error && "params" in error && error.cause ? withoutParameters(error.cause) : error;
}

function describeError(thrown: unknown): unknown {
  const error = withoutParameters(thrown);
  if (!(error instanceof Error)) return error;
  return { message: error.message, code: "code" in error ? error.code : undefined, stack: error.stack };
}

/** JSON lines on stderr. Pass an error as `err`. */
export const log = singleton("log", () =>
  pino(
    {
      level: process.env.SKILLGAUGE_LOG_LEVEL ?? "info",
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
    },
    process.stderr,
  ),
);
