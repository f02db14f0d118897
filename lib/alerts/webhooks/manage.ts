import { randomBytes } from "node:crypto";
import { desc, eq, type SQL, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { webhookDeliveries as deliveries, webhooks } from "@/db/schema/alerts";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { instance } from "@/lib/common/settings/instance";
import { type Delivery, newWebhookSchema, type Webhook } from "../schemas";
import { webhookUrl } from "./address";
import { deliveryOf, type StoredWebhook } from "./outbox";
import { post } from "./post";

export const LOG_LENGTH = 1000;

function shown({ id, url, format, createdAt }: StoredWebhook): Webhook {
  return { id, host: new URL(url).host, format, createdAt: createdAt.toISOString() };
}

export async function addWebhook(
  db: Db,
  actor: Actor,
  input: Input<typeof newWebhookSchema>,
  origin: string,
): Promise<{ id: number; secret: string }> {
  permit(actor, "administer");
  const { url, format } = parse(newWebhookSchema, input);
  if (instance.demo && !instance.loopback)
    throw new AppError("forbidden", "Anyone can be the admin of this sample, so it sends no webhooks.");
  const values = { url: webhookUrl(url).href, format, origin, secret: `whsec_${randomBytes(32).toString("base64")}` };
  return db.transaction(async (tx) => {
    const added = await tx.insert(webhooks).values(values).returning().then(only);
    const after = { host: shown(added).host, format };
    await audit(tx, actor, { action: "webhook.add", subject: `webhook ${added.id}`, after });
    return { id: added.id, secret: added.secret };
  });
}

async function requireWebhook(db: Db, actor: Actor, id: RowId): Promise<StoredWebhook> {
  permit(actor, "administer");
  const [found] = await db
    .select()
    .from(webhooks)
    .where(eq(webhooks.id, rowIdSchema.catch(0).parse(id)));
  if (!found) throw new AppError("not_found", "There is no such webhook.");
  return found;
}

/** Its log and its waiting messages go with it. */
export function removeWebhook(db: Db, actor: Actor, id: RowId): Promise<{ id: number; removed: true }> {
  return db.transaction(async (tx) => {
    const { id: found, host, format } = shown(await requireWebhook(tx, actor, id));
    await tx.delete(webhooks).where(eq(webhooks.id, found));
    await audit(tx, actor, { action: "webhook.remove", subject: `webhook ${found}`, before: { host, format } });
    return { id: found, removed: true };
  });
}

function readLog(db: Db, where?: SQL): Promise<Delivery[]> {
  const { id, event, summary, attempts, outcome } = deliveries;
  return db
    .select({
      id,
      webhook: deliveries.webhookId,
      event,
      summary,
      state: sql<Delivery["state"]>`case when ${deliveries.deliveredAt} is not null then 'delivered'
        when ${deliveries.nextAt} is null then 'given_up' else 'waiting' end`,
      attempts,
      outcome,
      createdAt: isoTime(deliveries.createdAt),
      nextAt: isoTime(deliveries.nextAt),
    })
    .from(deliveries)
    .where(where)
    .orderBy(desc(id))
    .limit(LOG_LENGTH);
}

/** Sends one message now, with no retry, and logs it. */
export async function testWebhook(db: Db, actor: Actor, id: RowId): Promise<Delivery> {
  const webhook = await requireWebhook(db, actor, id);
  const summary = "This is a test from Skillgauge. Its alerts will arrive here.";
  const message = deliveryOf({ event: "test", summary, path: "/settings/webhooks" }, webhook);
  const { delivered, outcome } = await post(webhook, message);
  const logged = await db
    .insert(deliveries)
    .values({ ...message, attempts: 1, outcome, deliveredAt: delivered ? new Date() : null })
    .returning({ id: deliveries.id })
    .then(only);
  return only(await readLog(db, eq(deliveries.id, logged.id)));
}

export async function listWebhooks(db: Db, actor: Actor): Promise<{ webhooks: Webhook[]; deliveries: Delivery[] }> {
  permit(actor, "administer");
  return {
    webhooks: (await db.select().from(webhooks).orderBy(webhooks.id)).map(shown),
    deliveries: await readLog(db),
  };
}
