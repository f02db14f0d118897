import type { Db } from "@/db/connection";
import { TICKET_HEADER } from "@/lib/common/settings/instance";
import { type Actor, visitor } from "./actor";
import { takeOver } from "./hand-over";
import { actorOfKey, bearerOf } from "./key-actor";
import { isPublic } from "./policy";
import { COOKIE_PREFIX } from "./sign-in/rules";

/** Who sent these headers. A key that does not work is an error, never a visitor. */
export async function authenticate(db: Db, headers: Headers): Promise<Actor> {
  const secret = bearerOf(headers.get("authorization"));
  if (secret !== null) return takeOver(secret, headers.get(TICKET_HEADER)) ?? actorOfKey(db, secret);
  return (await personOf(db, headers)) ?? visitor(await isPublic(db));
}

export async function personOf(db: Db, headers: Headers): Promise<Actor | null> {
  // Sessions are loaded only once somebody has one.
  const hasSession = headers.get("cookie")?.includes(`${COOKIE_PREFIX}.session_token`);
  return hasSession ? (await import("./sign-in/sessions")).actorOfSession(db, headers) : null;
}
