import type { Db } from "@/db/connection";
import { auditEntries } from "@/db/schema/accounts";
import { storable } from "@/lib/common/text";
import type { Actor } from "./actor";

export interface Change {
  /** `family.verb`, such as `key.revoke`. */
  action: string;
  subject: string;
  before?: unknown;
  after?: unknown;
  reason?: string | null;
}

function storableJson(value: unknown): unknown {
  if (value === undefined) return null;
  return JSON.parse(JSON.stringify(value, (_, inner) => (typeof inner === "string" ? storable(inner) : inner)));
}

/** Call it in the transaction that makes the change. Nothing updates or deletes an entry. */
export async function audit(tx: Db, actor: Actor, change: Change): Promise<void> {
  await tx.insert(auditEntries).values({
    actor: actor.label,
    action: change.action,
    subject: storable(change.subject),
    before: storableJson(change.before),
    after: storableJson(change.after),
    reason: change.reason ? storable(change.reason) : null,
  });
}
