import { and, eq, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { type AlertKind, alerts } from "@/db/schema/alerts";
import { closeAlert, type NewAlert, openAlert } from "@/lib/alerts/raise";

export type StoredAlert = typeof alerts.$inferSelect;

export function openAlertsOf(db: Db, kind: AlertKind): Promise<StoredAlert[]> {
  return db
    .select()
    .from(alerts)
    .where(and(eq(alerts.kind, kind), isNull(alerts.closedAt)));
}

export interface Findings {
  wanted: Omit<NewAlert, "kind">[];
  /** Subjects that would not open an alert now, but keep one open. */
  lasting?: string[];
  /** Why the others close. */
  because: string;
}

/** Makes the open alerts of one kind match what a watcher found. */
export async function reconcile(db: Db, kind: AlertKind, { wanted, lasting = [], because }: Findings): Promise<void> {
  const open = new Set((await openAlertsOf(db, kind)).map(({ subject }) => subject));
  const kept = new Set([...wanted.map(({ subject }) => subject), ...lasting]);
  for (const subject of open) {
    if (!kept.has(subject)) await db.transaction((tx) => closeAlert(tx, { kind, subject }, because));
  }
  for (const alert of wanted) {
    if (!open.has(alert.subject)) await db.transaction((tx) => openAlert(tx, { kind, ...alert }));
  }
}
