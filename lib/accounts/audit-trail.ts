import { and, desc, gte, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { auditEntries } from "@/db/schema/accounts";
import { DAY_MS } from "@/lib/common/days";
import { daySchema, textSchema } from "@/lib/common/parse";
import { type Cell, csvStream } from "@/lib/decoding/write-csv";
import { permit } from "./access";
import type { Actor } from "./actor";

const EXPORT_BATCH = 1000;

export const auditFilterSchema = z.object({
  actor: textSchema(300).optional().describe("Part of who did it."),
  action: textSchema(100).optional().describe("An action, or its family: `key` or `key.revoke`."),
  subject: textSchema(300).optional().describe("Part of what it was done to."),
  from: daySchema.optional(),
  to: daySchema.optional(),
});
type AuditFilter = z.output<typeof auditFilterSchema>;

export const auditQuerySchema = auditFilterSchema.extend({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});

export const auditEntrySchema = z.object({
  id: z.int(),
  at: z.string(),
  actor: z.string(),
  action: z.string(),
  subject: z.string(),
  before: z.unknown(),
  after: z.unknown(),
  reason: z.string().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

function matching({ actor, action, subject, from, to }: AuditFilter): SQL | undefined {
  const holds = (column: unknown, part?: string): SQL | undefined =>
    part ? sql`strpos(lower(${column}), lower(${part})) > 0` : undefined;
  return and(
    holds(auditEntries.actor, actor),
    holds(auditEntries.subject, subject),
    action ? sql`${action} in (${auditEntries.action}, split_part(${auditEntries.action}, '.', 1))` : undefined,
    from === undefined ? undefined : gte(auditEntries.at, sql`to_timestamp(${(from * DAY_MS) / 1000})`),
    to === undefined ? undefined : lt(auditEntries.at, sql`to_timestamp(${((to + 1) * DAY_MS) / 1000})`),
  );
}

async function newestFirst(db: Db, where: SQL | undefined, limit: number, offset = 0): Promise<AuditEntry[]> {
  const found = await db
    .select()
    .from(auditEntries)
    .where(where)
    .orderBy(desc(auditEntries.id))
    .limit(limit)
    .offset(offset);
  return found.map((entry) => ({ ...entry, at: entry.at.toISOString() }));
}

export async function readAudit(
  db: Db,
  actor: Actor,
  query: z.output<typeof auditQuerySchema>,
): Promise<{ total: number; entries: AuditEntry[] }> {
  permit(actor, "curate");
  const where = matching(query);
  return {
    total: await db.$count(auditEntries, where),
    entries: await newestFirst(db, where, query.limit, query.offset),
  };
}

export async function auditActions(db: Db, actor: Actor): Promise<string[]> {
  permit(actor, "curate");
  return (await db.selectDistinct({ action: auditEntries.action }).from(auditEntries).orderBy(auditEntries.action)).map(
    ({ action }) => action,
  );
}

export function exportAudit(db: Db, actor: Actor, filter: AuditFilter): ReadableStream<Uint8Array> {
  permit(actor, "curate");
  const json = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
  async function* batches(): AsyncGenerator<Cell[][]> {
    yield [["id", "at", "actor", "action", "subject", "before", "after", "reason"]];
    for (let below = 2 ** 31 - 1; ; ) {
      const entries = await newestFirst(db, and(matching(filter), lt(auditEntries.id, below)), EXPORT_BATCH);
      if (entries.length === 0) return;
      yield entries.map((entry) => [
        entry.id,
        entry.at,
        entry.actor,
        entry.action,
        entry.subject,
        json(entry.before),
        json(entry.after),
        entry.reason,
      ]);
      below = entries.at(-1)?.id ?? 0;
    }
  }
  return csvStream(batches());
}
