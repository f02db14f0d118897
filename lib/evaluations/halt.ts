import { isAppError, messageOf } from "@/lib/common/errors";

export type HaltReason = "over_budget" | "cancelled" | "failed";

/** Ends the whole evaluation, which can be resumed. Any other fault spoils one step or one skill. */
export class Halt extends Error {
  constructor(
    readonly reason: HaltReason,
    message: string,
  ) {
    super(message);
  }
}

const ENDPOINT_UNUSABLE = [undefined, 401, 402, 403, 404];

/** The words to record for a step's fault. Rethrows what every later step would meet too, and bugs. */
export function faultOf(error: unknown): string {
  if (!isAppError(error)) throw error;
  if ("providerStatus" in error.extra && ENDPOINT_UNUSABLE.includes(error.extra.providerStatus as number)) {
    throw new Halt("failed", error.message);
  }
  return messageOf(error);
}
