import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { ADDRESS_HEADER } from "@/lib/common/settings/instance";
import { log } from "@/lib/common/settings/log";
import { observeRequest } from "@/lib/maintenance/metrics";
import { routeNamer, UNKNOWN_ROUTE } from "./route-of";

/** As nginx writes it: the client went away before the answer. */
const ABANDONED = 499;
const ROUTINE = new Set(["/_next", "/icon.svg", "/api/health", "/api/v1/metrics"]);

/** A feed's address is its secret, and a path that no route serves may be a mistyped one. Neither is written down. */
function loggedPath(pathname: string, route: string): string | undefined {
  return route === UNKNOWN_ROUTE || route.startsWith("/d/") ? undefined : pathname.slice(0, 300);
}

/** Logs and measures each request once it is over. No query, header or body is ever logged. */
export function requestObserver(): (request: IncomingMessage, response: ServerResponse) => void {
  const routeOf = routeNamer();
  return (request, response) => {
    const [started, id, method] = [performance.now(), randomUUID(), request.method ?? ""];
    const pathname = (request.url ?? "").split(/[?#]/, 1)[0] ?? "";
    response.setHeader("x-request-id", id);
    response.once("close", () => {
      const [route, ms] = [routeOf(pathname), performance.now() - started];
      const status = response.headersSent ? response.statusCode : ABANDONED;
      observeRequest({ method, route, status }, ms / 1000);
      const isRoutine = ROUTINE.has(route) || "next-router-prefetch" in request.headers;
      const [address, path] = [request.headers[ADDRESS_HEADER], loggedPath(pathname, route)];
      log[status >= 500 ? "warn" : isRoutine ? "debug" : "info"](
        { id, method, route, path, status, ms: Math.round(ms), address },
        "request",
      );
    });
  };
}
