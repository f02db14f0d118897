import { APICallError, RetryError } from "ai";
import { AppError, messageOf } from "@/lib/common/errors";

/** Says why a call through the AI SDK failed, in words that its user can act on. */
export function providerError(error: unknown, model: string): AppError {
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  const tries = RetryError.isInstance(error) ? ` after ${error.errors.length} tries` : "";
  const status = APICallError.isInstance(cause) ? cause.statusCode : undefined;
  const hint = status === 401 || status === 403 ? " Check SKILLGAUGE_MODEL_KEY." : "";
  const what = status ? `answered ${status}` : "gave no answer";
  return new AppError("unavailable", `The model ${model} ${what}${tries}: ${messageOf(cause).slice(0, 300)}${hint}`, {
    providerStatus: status,
  });
}
