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

/** The provider was down, busy or silent: the same call may well work later. */
export function isOutage(error: unknown): boolean {
  const status = isAppError(error) ? Number(error.extra.providerStatus) : Number.NaN;
  return status >= 500 || [200, 408, 409, 429].includes(status);
}

/** For the stages that choose the tasks. To go on without a step there would be to measure something else. */
export function faultUnlessOutage(error: unknown): string {
  if (isOutage(error)) throw new Halt("failed", messageOf(error));
  return faultOf(error);
}

const MOST_OUTAGES_IN_A_ROW = 5;

/** Ends an evaluation whose provider stays down, which would otherwise wait through every step's retries. */
export class Outages {
  readonly #inARow = new Map<string, string[]>();

  answered(model: string): void {
    this.#inARow.delete(model);
  }

  failed(model: string, error: unknown): void {
    if (isOutage(error)) this.#inARow.set(model, [...(this.#inARow.get(model) ?? []), messageOf(error)]);
  }

  check(model: string): void {
    const faults = this.#inARow.get(model) ?? [];
    if (faults.length >= MOST_OUTAGES_IN_A_ROW) throw new Halt("failed", faults.at(-1) ?? "");
  }
}
