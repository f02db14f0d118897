import type { IncomingMessage, ServerResponse } from "node:http";
import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { handOver } from "@/lib/accounts/hand-over";
import { actorOfKey, bearerOf } from "@/lib/accounts/key-actor";
import { problemResponse } from "@/lib/api/problem";
import { isAppError } from "@/lib/common/errors";
import { afterPages } from "@/lib/common/give-way";
import { TICKET_HEADER } from "@/lib/common/settings/instance";
import { enter, type Lane } from "./capacity";
import { isCostly, takeTurn } from "./costly-reads";
import { countCaller, FEED_ARCHIVE } from "./count-caller";
import { sendResponse } from "./send-response";
import { takeShortRoad } from "./short-road";
import { refuseWrongMethod } from "./wrong-method";

const UNCOUNTED = /^\/(_next\/static\/[\w./~-]+|api\/health|icon\.svg)(\?|$)/;
const NO_PAGE = /^\/(_next\/|api\/|d\/|icon\.svg)/;
const AGENT_REPORTS = /^\/api\/v1\/(executions|uses|ratings)$/;
const AGENT_WAITS = /^\/api\/(v1\/(retrieve|tools\/\w+)|mcp)(\?|$)/;

function isPage(request: IncomingMessage): boolean {
  return !NO_PAGE.test(request.url ?? "");
}

/** Whether someone waits on this to be quick, so that bulk work on the embedded database should let it finish. */
export function isUrgent(request: IncomingMessage): boolean {
  const isPlainPage = request.method === "GET" && isPage(request) && !isCostly(request.method, request.url);
  return isPlainPage || AGENT_WAITS.test(request.url ?? "");
}

/** Null for a key that does not work. The handler gets the same answer without asking again. */
async function holderOf(db: Db, request: IncomingMessage): Promise<Actor | null> {
  const secret = bearerOf(request.headers.authorization);
  if (!secret) return null;
  const lookup = actorOfKey(db, secret);
  request.headers[TICKET_HEADER] = handOver(secret, lookup);
  return lookup.catch((error: unknown) => (isAppError(error) ? null : Promise.reject(error)));
}

function laneOf(request: IncomingMessage, holder: Actor | null): Lane {
  if (!holder) return "requests without a key";
  return request.method === "GET" || AGENT_WAITS.test(request.url ?? "") ? "reads with a key" : "writes with a key";
}

/** The most that work is taken to go on for after its caller has left. */
const ORPHANED_MS = 120_000;

/** Next's promise never settles if the caller leaves while a reply is being sent, and its place would be lost for good. */
function untilOver(response: ServerResponse, answer: () => Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<void>((resolve, reject) => {
    const left = (): void => {
      timer = setTimeout(resolve, response.headersSent ? 0 : ORPHANED_MS).unref();
    };
    response.once("close", left);
    answer()
      .finally(() => response.off("close", left))
      .then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** Counts a request for a page, action or route against its rate limit, and has it answered or refuses it. */
export async function admitRequest(
  db: Db,
  request: IncomingMessage,
  response: ServerResponse,
  answer: () => Promise<void>,
): Promise<void> {
  const url = request.url ?? "";
  let leave: (() => void) | undefined;
  let endTurn: (() => Promise<void>) | undefined;
  try {
    try {
      const isCounted = !UNCOUNTED.test(url) || url.includes("..");
      if (AGENT_REPORTS.test(url)) await afterPages();
      const holder = isCounted ? await holderOf(db, request) : null;
      const caller = isCounted ? await countCaller(db, request, holder) : "";
      if (isCounted && !FEED_ARCHIVE.test(url)) leave = enter(laneOf(request, holder), caller);
      if (holder && (await takeShortRoad(db, holder, request, response))) return;
      refuseWrongMethod(request.method, url);
      // A route answers 503 by itself when the database is away. A page can only fail with 500, so ask for it first.
      if (isPage(request)) await db.execute(sql`select 1`);
      if (isCostly(request.method, url)) endTurn = await takeTurn(caller, request, response);
    } catch (error) {
      return await sendResponse(response, problemResponse(error));
    }
    await untilOver(response, answer);
  } finally {
    leave?.();
    void endTurn?.();
  }
}
