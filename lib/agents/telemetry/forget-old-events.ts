import { lt } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { telemetryEvents } from "@/db/schema/agents";
import { DAY_MS } from "@/lib/common/days";

const KEPT_MS = 2 * DAY_MS;

/** Events are kept only so that a turn's later batches can join its earlier ones. */
export async function forgetOldEvents(db: Db): Promise<void> {
  await db.delete(telemetryEvents).where(lt(telemetryEvents.receivedAt, new Date(Date.now() - KEPT_MS)));
}
