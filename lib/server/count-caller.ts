import type { IncomingMessage } from "node:http";
import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { together } from "@/db/together";
import { arrayOf } from "@/db/unnest";
import type { Actor } from "@/lib/accounts/actor";
import { personOf } from "@/lib/accounts/authenticate";
import { countRequest } from "@/lib/accounts/keys/usage";
import { spend } from "@/lib/accounts/rate-limits";
import { ADDRESS_HEADER } from "@/lib/common/settings/instance";
import { headersOf } from "./front";

/** The installer sends no key, fetches all of a feed's archives at once, and silently skips any that is refused. */
export const FEED_ARCHIVE = /^\/d\/[\w~-][\w.~-]*\/archives\/\w[\w.-]*$/;
const MACHINE_IN_URL = /(?:[?&]machine=|^\/api\/v1\/machines\/)([\w-]+)/;
const WAY_IN = /^\/(sign-in|claim|join|reset|api\/auth\/callback\/oidc|api\/v1\/machines\/keys)(\?|$)/;

const keyOfMachine = together("machine-keys", async (db, ids: string[]) => {
  const query = sql`select id, key_id from machines where id = any(${arrayOf("text", ids)})`;
  const keys = new Map((await rows<{ id: string; key_id: number }>(db, query)).map((row) => [row.id, row.key_id]));
  return ids.map((id) => keys.get(id));
});

/** An untrusted key's holder could otherwise make up machines, and allowances with them. */
async function countMachine(db: Db, request: IncomingMessage, key: NonNullable<Actor["key"]>): Promise<boolean> {
  const named = request.headers["skillgauge-machine"] ?? MACHINE_IN_URL.exec(request.url ?? "")?.[1];
  if (!key.trusted || typeof named !== "string" || (await keyOfMachine(db, named)) !== key.id) return false;
  await spend("machineRate", named);
  return true;
}

async function countPerson(db: Db, request: IncomingMessage): Promise<string | undefined> {
  if (!request.headers.cookie) return undefined;
  const person = await personOf(db, headersOf(request));
  if (!person) return undefined;
  await spend("keyRate", `person ${person.personId}`);
  return `person ${person.personId}`;
}

/**
 * Counts a request against its caller's allowance, and gives the name that it is counted under. A key or an address may
 * be shared, so once its allowance is spent, a connected machine or a signed-in person goes on with one of their own.
 */
export async function countCaller(db: Db, request: IncomingMessage, holder: Actor | null): Promise<string> {
  const key = holder?.key;
  if (key) {
    await spend("keyRate", String(key.id)).catch(async (refusal: unknown) => {
      if (!(await countMachine(db, request, key))) throw refusal;
    });
    countRequest(db, key.id);
    return `key ${key.id}`;
  }
  // A key that does not work counts against its address, or each guess would bring its own allowance.
  const [address, url] = [String(request.headers[ADDRESS_HEADER]), request.url ?? ""];
  const caller = WAY_IN.test(url) ? `${address} signing in` : address;
  return spend(FEED_ARCHIVE.test(url) ? "feedRate" : "addressRate", caller).then(
    () => caller,
    async (refusal: unknown) => (await countPerson(db, request)) ?? Promise.reject(refusal),
  );
}
