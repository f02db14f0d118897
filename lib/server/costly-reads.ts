import type { IncomingMessage, ServerResponse } from "node:http";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { singleton } from "@/lib/common/singleton";
import { routeNamer } from "./route-of";

type When = (query: URLSearchParams) => boolean;

const always: When = () => true;
/** Such a view is summed from the daily rollups, unless it is one of the few that are kept. */
const isNarrowed: When = (query) => ["asOf", "model", "source", "version"].some((name) => query.get(name));

/** Reads whose work grows with the instance. `e2e/maintenance/strangers.test.ts` fails if one is missing. */
const COSTLY: Record<string, When> = {
  "GET /": isNarrowed,
  "GET /models": always,
  "GET /quality": always,
  "GET /d/[address]/.well-known/agent-skills/index.json": always,
  "GET /skills/[owner]/[name]": (query) =>
    query.has("version") || ["evaluation", "versions", "files"].includes(query.get("tab") ?? ""),
  "GET /api/v1/deltas": always,
  "GET /api/v1/models": always,
  "GET /api/v1/overlaps": always,
  "GET /api/v1/skills": (query) => isNarrowed(query) || Number(query.get("limit")) > 200,
  "GET /api/v1/skills.csv": always,
  "GET /api/v1/skills/[owner]/[name]/comparison": always,
  "GET /api/v1/skills/[owner]/[name]/receipt": always,
  "GET /api/v1/tasks": always,
  "GET /api/v1/trials": always,
  "GET /api/v1/versions/[id]/archive": always,
  "POST /api/v1/monitor": always,
};

const routeOf = routeNamer(Object.keys(COSTLY).map((name) => name.replace(/^\w+ /, "")));

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment).replaceAll("/", "%2F");
  } catch {
    return segment;
  }
}

export function isCostly(method = "GET", url = "/"): boolean {
  if (!URL.canParse(url, "http://host")) return false;
  const { pathname, searchParams } = new URL(url, "http://host");
  const route = routeOf(pathname.split("/").map(decoded).join("/"));
  // A page is rendered for a HEAD, and after a form's POST, just as for a GET.
  const asked = method === "HEAD" || !route.startsWith("/api/") ? "GET" : method;
  return COSTLY[`${asked} ${route}`]?.(searchParams) ?? false;
}

const MOST_WAITING = { inAll: 500, ofOneCaller: 100 };
const RETRY_AFTER = 10;

interface Waiter {
  caller: string;
  start(): void;
}

export type Allowance = (caller: string, left: AbortSignal) => Promise<() => void>;

/**
 * Lets a few run at once, and gives the function that ends a turn. No caller gets the last place while it has another,
 * so one caller's flood, or its unread downloads, leave room for everyone else.
 */
export function allowance(places = limit("costlyReads"), patienceMs = 30_000): Allowance {
  const running: string[] = [];
  const waiting = new Set<Waiter>();
  const held = (caller: string): number => running.filter((other) => other === caller).length;
  const busy = (): AppError =>
    new AppError(
      "unavailable",
      `The server is busy with ${describeLimit("costlyReads", "costly reads at once")}. Try again in ${RETRY_AFTER} s.`,
      { retryAfter: RETRY_AFTER },
    );

  function startNext(): void {
    const [next] = [...waiting].sort((a, b) => held(a.caller) - held(b.caller));
    if (next && running.length < (held(next.caller) > 0 ? places - 1 : places)) {
      next.start();
      startNext();
    }
  }

  return (caller, left) =>
    new Promise((resolve, reject) => {
      const own = [...waiting].filter((other) => other.caller === caller).length;
      if (left.aborted || own >= MOST_WAITING.ofOneCaller || waiting.size >= MOST_WAITING.inAll) return reject(busy());
      const giveUp = (): void => {
        clearTimeout(timer);
        if (waiting.delete(waiter)) reject(busy());
      };
      const timer = setTimeout(giveUp, patienceMs);
      const waiter: Waiter = {
        caller,
        start() {
          clearTimeout(timer);
          waiting.delete(waiter);
          running.push(caller);
          resolve(() => {
            running.splice(running.indexOf(caller), 1);
            startNext();
          });
        },
      };
      left.addEventListener("abort", giveUp);
      waiting.add(waiter);
      startNext();
    });
}

/** A reader that takes nothing for this long gives up its place. */
const STALLED_MS = 60_000;

/** Waits for a turn. Call the result when the work has ended: the turn lasts until the reply is sent or dropped, too. */
export async function takeTurn(
  caller: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<() => Promise<void>> {
  const left = new AbortController();
  const closed = new Promise((resolve) => response.once("close", resolve)).then(() => left.abort());
  if (request.socket.destroyed) left.abort();
  const end = await singleton("costly-reads", allowance)(caller, left.signal);
  response.setTimeout(STALLED_MS, () => (response.headersSent || !request.complete) && response.destroy());
  return () => closed.then(end);
}
