import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { alerts, webhookDeliveries, webhooks } from "@/db/schema/alerts";
import { selectAlerts } from "../read-alerts";
import { type AlertEvent, bodyOf, type News, newsOf } from "./messages";

export type StoredWebhook = typeof webhooks.$inferSelect;

export function deliveryOf(news: News, { id, format, origin }: StoredWebhook): typeof webhookDeliveries.$inferInsert {
  const { event, summary } = news;
  return { webhookId: id, messageId: `msg_${randomUUID()}`, event, summary, body: bodyOf(news, format, origin) };
}

/** Stores one message for each webhook. A job sends them, once this transaction has committed. */
export async function queueMessages(tx: Db, event: AlertEvent, alertId: number): Promise<void> {
  const receivers = await tx.select().from(webhooks).for("key share");
  if (receivers.length === 0) return;
  const news = newsOf(event, only(await selectAlerts(tx, eq(alerts.id, alertId))));
  await tx.insert(webhookDeliveries).values(receivers.map((to) => ({ ...deliveryOf(news, to), nextAt: new Date() })));
}
