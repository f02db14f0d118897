export const STATUS_OF = {
  invalid: 422,
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  too_large: 413,
  unsupported: 415,
  rate_limited: 429,
  unavailable: 503,
} as const;

export type ErrorKind = keyof typeof STATUS_OF;

/** The one error a user is meant to read. The edges turn it into a problem reply, a form message or an exit code. */
export class AppError extends Error {
  override readonly name = "AppError";

  constructor(
    readonly kind: ErrorKind,
    detail: string,
    /** Extra members of the problem reply, such as `field`, `candidates` or `retryAfter`. */
    readonly extra: Record<string, unknown> = {},
  ) {
    super(detail);
  }
}

/** By name, since Next and the server each load their own copy of the class. */
export function isAppError(error: unknown): error is AppError {
  return error instanceof Error && error.name === "AppError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
