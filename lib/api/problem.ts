import { STATUS_CODES } from "node:http";
import { isUnavailable } from "@/db/errors";
import { isAppError, STATUS_OF } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";

export interface Problem extends Record<string, unknown> {
  type: string;
  title: string;
  status: number;
  detail: string;
}

function problem(status: number, detail: string, extra: object = {}): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, ...extra };
}

/** What the caller is told. Anything unexpected is logged, and its text stays out of the reply. */
export function problemOf(error: unknown): Problem {
  if (isAppError(error)) return problem(STATUS_OF[error.kind], error.message, error.extra);
  if (isUnavailable(error)) {
    log.warn({ err: error }, "database unavailable");
    return problem(503, "The database is unavailable or out of space. Try again shortly.", { retryAfter: 2 });
  }
  log.error({ err: error }, "request failed");
  return problem(500, "Something went wrong on the server. Its log has the cause.");
}

/** An RFC 9457 reply. */
export function problemResponse(error: unknown): Response {
  const body = problemOf(error);
  const headers = new Headers({ "content-type": "application/problem+json" });
  if (body.status === 401) headers.set("www-authenticate", "Bearer");
  if (Array.isArray(body.allow)) headers.set("allow", body.allow.join(", "));
  if (body.retryAfter) headers.set("retry-after", String(body.retryAfter));
  return new Response(JSON.stringify(body), { status: body.status, headers });
}
