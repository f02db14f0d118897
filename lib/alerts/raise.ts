import { and, eq, isNull, lte, type SQL } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { type AlertKind, alerts } from "@/db/schema/alerts";
import { DAY_MS } from "@/lib/common/days";
import { storable } from "@/lib/common/text";
import { queueMessages } from "./webhooks/outbox";

export interface NewAlert {
  kind: AlertKind;
  /** What it is about, within its kind, such as a row's id. */
  subject: string;
  /** Lets that skill's authors see it. */
  skillId?: number;
  /** Whole sentences that name the skill: they are read alone, in a chat. */
  summary: string;
  /** The page that has its evidence. */
  path: string;
  since?: Date;
  details?: unknown;
  /** For news that nothing else ends. It then closes with no message. */
  closesAfterDays?: number;
}

/** Opens an alert and queues its webhooks, unless one of that kind and subject is open. Call it in a transaction. */
export async function openAlert(tx: Db, { closesAfterDays, summary, ...alert }: NewAlert): Promise<void> {
  const closesAt = closesAfterDays ? new Date(Date.now() + closesAfterDays * DAY_MS) : null;
  const [opened] = await tx
    .insert(alerts)
    .values({ ...alert, summary: storable(summary), closesAt })
    .onConflictDoNothing()
    .returning({ id: alerts.id });
  if (opened) await queueMessages(tx, "alert.opened", opened.id);
}

function close(tx: Db, where: SQL | undefined, because: string): Promise<{ id: number }[]> {
  return tx
    .update(alerts)
    .set({ closedAt: new Date(), closedBecause: storable(because) })
    .where(and(isNull(alerts.closedAt), where))
    .returning({ id: alerts.id });
}

/** Closes the open alert of that kind and subject, if there is one. `quietly` is for one that another replaces at once. */
export async function closeAlert(
  tx: Db,
  { kind, subject }: Pick<NewAlert, "kind" | "subject">,
  because: string,
  { quietly = false } = {},
): Promise<void> {
  const [closed] = await close(tx, and(eq(alerts.kind, kind), eq(alerts.subject, subject)), because);
  if (closed && !quietly) await queueMessages(tx, "alert.closed", closed.id);
}

export async function closeOldNews(db: Db): Promise<void> {
  await close(db, lte(alerts.closesAt, new Date()), "It is no longer news.");
}
