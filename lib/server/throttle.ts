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
import { refuseWrongMethod } from "./wrong-method";

const UNCOUNTED = /^\/(_next\/static\/[\w./~-]+|api\/health|icon\.svg)(\?|$)/;
const NO_PAGE = /^\/(_next\/|api\/|d\/|icon\.svg)/;
/** The installer sends no key, fetches all of a feed's archives at once, and silently skips any that is refused. */
const FEED_ARCHIVE = /^\/d\/[\w~-][\w.~-]*\/archives\/\w[\w.-]*$/;

export function isPage(request: IncomingMessage): boolean {
  return !NO_PAGE.test(request.url ?? "");
}

/** Null for a key that does not work. The handler gets the same answer without asking again. */
async function holderOf(db: Db, request: IncomingMessage): Promise<Actor | null> {
  const secret = bearerOf(request.headers.authorization);
  if (!secret) return null;
  const lookup = actorOfKey(db, secret);
  request.headers[TICKET_HEADER] = handOver(secret, lookup);
  return lookup.catch((error: unknown) => (isAppError(error) ? null : Promise.reject(error)));
}

async function count(db: Db, request: IncomingMessage): Promise<void> {
  const holder = await holderOf(db, request);
  // A key that does not work counts against its address, or each guess would bring its own allowance.
  if (!holder?.key) {
    return spend(
      FEED_ARCHIVE.test(request.url ?? "") ? "feedRate" : "addressRate",
      String(request.headers[ADDRESS_HEADER]),
    );
  }
  await spend("keyRate", String(holder.key.id));
  countRequest(db, holder.key.id);
}

/** Counts a request for a page, action or route against its rate limit. If it may not go on, answers it. */
export async function admitRequest(db: Db, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
  try {
    if (!UNCOUNTED.test(request.url ?? "") || request.url?.includes("..")) await count(db, request);
    refuseWrongMethod(request.method, request.url);
    // A route answers 503 by itself when the database is away. A page can only fail with 500, so ask for it first.
    if (isPage(request)) await db.execute(sql`select 1`);
    return true;
  } catch (error) {
    const refusal = problemResponse(error);
    response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
    return false;
  }
}
