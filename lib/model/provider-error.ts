import { APICallError, RetryError } from "ai";
import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { BROKE_OFF, SILENT } from "./call-model";
import { type Provider, variableOf } from "./endpoints";
import type { Model } from "./protocols";

const WHAT: Record<number, string> = { [BROKE_OFF]: "broke off its reply", [SILENT]: "timed out" };

/** Says why a call through the AI SDK failed, in words that its user can act on. */
export function providerError(error: unknown, { modelId, provider }: Model): AppError {
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  if (isAppError(cause)) return cause;
  const tries = RetryError.isInstance(error) ? ` after ${error.errors.length} tries` : "";
  const status = APICallError.isInstance(cause) ? cause.statusCode : undefined;
  const variable = variableOf(provider === "skillgauge" ? undefined : (provider as Provider), "KEY");
  const hint = status === 401 || status === 403 ? ` Check ${variable}.` : "";
  const what = status ? (WHAT[status] ?? `answered ${status}`) : "gave no answer";
  return new AppError("unavailable", `The model ${modelId} ${what}${tries}: ${messageOf(cause).slice(0, 300)}${hint}`, {
    providerStatus: status,
  });
}
