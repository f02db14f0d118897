import type { IncomingMessage, ServerResponse } from "node:http";
import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { handOver } from "@/lib/accounts/hand-over";
import { actorOfKey, bearerOf } from "@/lib/accounts/key-actor";
import { countRequest } from "@/lib/accounts/keys/usage";
import { spend } from "@/lib/accounts/rate-limits";
import { problemResponse } from "@/lib/api/problem";
import { isAppError } from "@/lib/common/errors";
import { ADDRESS_HEADER, TICKET_HEADER } from "@/lib/common/settings/instance";
import { isCostly, takeTurn } from "./costly-reads";
import { refuseWrongMethod } from "./wrong-method";

const UNCOUNTED = /^\/(_next\/static\/[\w./~-]+|api\/health|icon\.svg)(\?|$)/;
const NO_PAGE = /^\/(_next\/|api\/|d\/|icon\.svg)/;
/** The installer sends no key, fetches all of a feed's archives at once, and silently skips any that is refused. */
const FEED_ARCHIVE = /^\/d\/[\w~-][\w.~-]*\/archives\/\w[\w.-]*$/;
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

/** Gives the name that the caller is counted under. */
async function count(db: Db, request: IncomingMessage): Promise<string> {
  const holder = await holderOf(db, request);
  // A key that does not work counts against its address, or each guess would bring its own allowance.
  if (!holder?.key) {
    const address = String(request.headers[ADDRESS_HEADER]);
    await spend(FEED_ARCHIVE.test(request.url ?? "") ? "feedRate" : "addressRate", address);
    return address;
  }
  await spend("keyRate", String(holder.key.id));
  countRequest(db, holder.key.id);
  return `key ${holder.key.id}`;
}

async function refuse(response: ServerResponse, error: unknown): Promise<void> {
  const refusal = problemResponse(error);
  response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
}

/** Counts a request for a page, action or route against its rate limit, and has it answered or refuses it. */
export async function admitRequest(
  db: Db,
  request: IncomingMessage,
  response: ServerResponse,
  answer: () => Promise<void>,
): Promise<void> {
  let endTurn: (() => Promise<void>) | undefined;
  try {
    const isCounted = !UNCOUNTED.test(request.url ?? "") || request.url?.includes("..");
    const caller = isCounted ? await count(db, request) : "";
    refuseWrongMethod(request.method, request.url);
    // A route answers 503 by itself when the database is away. A page can only fail with 500, so ask for it first.
    if (isPage(request)) await db.execute(sql`select 1`);
    if (isCostly(request.method, request.url)) endTurn = await takeTurn(caller, request, response);
  } catch (error) {
    return refuse(response, error);
  }
  await answer().finally(() => void endTurn?.());
}
