import { and, desc, getTableColumns, gte, lt, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { auditEntries } from "@/db/schema/accounts";
import { DAY_MS } from "@/lib/common/days";
import { daySchema, textSchema } from "@/lib/common/parse";
import { foldCase } from "@/lib/common/skill-id";
import { type Cell, csvStream } from "@/lib/decoding/write-csv";
import { permit } from "./access";
import type { Actor } from "./actor";

const EXPORT_BATCH = 1000;

export const auditFilterSchema = z.object({
  actor: textSchema(300).optional().describe("Part of who did it."),
  action: textSchema(100).optional().describe("An action, or its family: `key` or `key.revoke`."),
  subject: textSchema(300)
    .optional()
    .describe("Part of what it was done to: a key's name, or any id that a skill has had."),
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
  keyName: z.string().nullable().describe("Of the key that the subject names."),
  before: z.unknown(),
  after: z.unknown(),
  reason: z.string().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const KEY_NAME = sql<
  string | null
>`(select name from keys where keys.id = substring(audit_entries.subject from '(?:^| in )key (\\d{1,9})$')::int)`;

/** Every id, present, former or merged away, of the skill that has or had this one. */
function idsOfSkill(id: string): SQL {
  return sql`with known as (
      select key as name, coalesce(merged_into, id) as skill from skills
      union all select alias, coalesce(merged_into, id) from skill_aliases join skills on id = skill_id where alias like '%/%')
    select name from known where skill in (select skill from known where name = ${id})`;
}

function matching({ actor, action, subject, from, to }: AuditFilter): SQL | undefined {
  const holds = (column: unknown, part?: string): SQL | undefined =>
    part ? sql`strpos(lower(${column}), lower(${part})) > 0` : undefined;
  return and(
    holds(auditEntries.actor, actor),
    subject
      ? or(
          ...[auditEntries.subject, KEY_NAME, sql`${auditEntries.before}::text`, sql`${auditEntries.after}::text`].map(
            (text) => holds(text, subject),
          ),
          sql`lower(${auditEntries.subject}) in (${idsOfSkill(foldCase(subject))})`,
        )
      : undefined,
    action ? sql`${action} in (${auditEntries.action}, split_part(${auditEntries.action}, '.', 1))` : undefined,
    from === undefined ? undefined : gte(auditEntries.at, sql`to_timestamp(${(from * DAY_MS) / 1000})`),
    to === undefined ? undefined : lt(auditEntries.at, sql`to_timestamp(${((to + 1) * DAY_MS) / 1000})`),
  );
}

async function newestFirst(db: Db, where: SQL | undefined, limit: number, offset = 0): Promise<AuditEntry[]> {
  const found = await db
    .select({ ...getTableColumns(auditEntries), keyName: KEY_NAME })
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
    yield [["id", "at", "actor", "action", "subject", "before", "after", "reason", "keyName"]];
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
        entry.keyName,
      ]);
      below = entries.at(-1)?.id ?? 0;
    }
  }
  return csvStream(batches());
}
