import { and, eq, inArray, lte, min, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { type Job, jobQueue, sendJob } from "@/db/jobs";
import { webhookDeliveries as deliveries, webhooks } from "@/db/schema/alerts";
import type { StoredWebhook } from "./outbox";
import { post, TIMEOUT_MS } from "./post";

/** The wait after each failed attempt. After the last, about 18 hours in all, the message is given up. */
export const RETRY_SECONDS = [5, 30, 300, 1800, 7200, 18_000, 36_000];

/** Longer than an attempt, so that only a dead worker's message is taken by another. */
const CLAIM_MS = 6 * TIMEOUT_MS;
const JOB_NAME = "deliver-webhooks";
/** The watcher wakes the job this often, so later retries need no job of their own yet. */
const WAKE_SECONDS = 60;

async function claimNext(db: Db, webhookId: number): Promise<typeof deliveries.$inferSelect | undefined> {
  const oldestDue = db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, webhookId), lte(deliveries.nextAt, new Date())))
    .orderBy(deliveries.id)
    .limit(1)
    .for("update", { skipLocked: true });
  const [claimed] = await db
    .update(deliveries)
    .set({ nextAt: new Date(Date.now() + CLAIM_MS), attempts: sql`${deliveries.attempts} + 1` })
    .where(inArray(deliveries.id, oldestDue))
    .returning();
  return claimed;
}

/** Stops at a receiver that does not answer, so that it holds up the others for one timeout at most. */
async function deliverTo(db: Db, webhook: StoredWebhook, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const message = await claimNext(db, webhook.id);
    if (!message) return;
    const { delivered, answered, outcome } = await post(webhook, message);
    const wait = delivered ? undefined : RETRY_SECONDS[message.attempts - 1];
    const nextAt = wait === undefined ? null : new Date(Date.now() + wait * 1000);
    await db
      .update(deliveries)
      .set({ outcome, nextAt, deliveredAt: delivered ? new Date() : null })
      .where(eq(deliveries.id, message.id));
    if (!answered) return;
  }
}

export async function deliverDue(db: Db, signal?: AbortSignal): Promise<void> {
  await Promise.all((await db.select().from(webhooks)).map((webhook) => deliverTo(db, webhook, signal)));
}

/** Asks for the job if a message is due soon. Not inside a transaction. */
export async function wakeDeliveries(db: Db): Promise<void> {
  const { first } = await db
    .select({ first: min(deliveries.nextAt) })
    .from(deliveries)
    .where(lte(deliveries.nextAt, new Date(Date.now() + WAKE_SECONDS * 1000)))
    .then(only);
  if (!first || !jobQueue.boss) return;
  const startAfter = Math.max(0, Math.ceil((first.getTime() - Date.now()) / 1000));
  // One waiting job for what is due now, and one for a retry, however often this is called.
  await sendJob(JOB_NAME, {}, { startAfter, singletonKey: startAfter > 0 ? "retry" : "now" });
}

export const deliverWebhooksJob: Job = {
  name: JOB_NAME,
  queue: { policy: "short" },
  async run(db, _, signal) {
    await deliverDue(db, signal);
    if (!signal.aborted) await wakeDeliveries(db);
  },
};
