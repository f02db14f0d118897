import { lt } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { rateLimits, sessions, verifications } from "@/db/schema/accounts";

/** Leaves room for a web process whose clock is behind this one's. */
const COUNTERS_KEPT_MS = 3_600_000;

/** Sessions, unfinished sign-ins and rate counters. Each stops counting when it expires; this only frees the room. */
export async function forgetExpired(db: Db): Promise<void> {
  const now = new Date();
  await db.delete(sessions).where(lt(sessions.expiresAt, now));
  await db.delete(verifications).where(lt(verifications.expiresAt, now));
  await db.delete(rateLimits).where(lt(rateLimits.expire, now.getTime() - COUNTERS_KEPT_MS));
}
