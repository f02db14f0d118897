import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { singleton } from "@/lib/common/singleton";
import type { Actor } from "./actor";
import { hashSecret } from "./secrets";

/** A request that is slower than this to reach its handler, as one that holds back its body is, is looked up again. */
const FRESH_MS = 1000;

const waiting = singleton(
  "key-hand-overs",
  () => new LRUCache<string, { hash: string; lookup: Promise<Actor> }>({ max: 1000, ttl: FRESH_MS }),
);

/**
 * Passes the lookup of a key from the server's front to the handler of the same request. The lookup stays in memory.
 * Only the returned ticket travels, and it is random, good once, and good only beside the same key.
 */
export function handOver(secret: string, lookup: Promise<Actor>): string {
  const ticket = randomUUID();
  waiting.set(ticket, { hash: hashSecret(secret), lookup });
  return ticket;
}

export function takeOver(secret: string, ticket: string | null): Promise<Actor> | undefined {
  if (ticket === null) return undefined;
  const handed = waiting.get(ticket);
  waiting.delete(ticket);
  return handed?.hash === hashSecret(secret) ? handed.lookup : undefined;
}
