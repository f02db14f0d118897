import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { quote, storable } from "@/lib/common/text";
import { ingestRecords } from "@/lib/runs/ingest";
import type { ExecutionRecord } from "@/lib/runs/record";
import { ISO_AT } from "@/lib/runs/run";
import { recordUses } from "../record-uses";

export interface KnownRun {
  skill: string;
  at: string;
  source: string | null;
  success: boolean | null;
  durationMs: number | null;
  hasTokens: boolean;
}

export function newExecutionId(): string {
  return `mcp-${randomUUID()}`;
}

export async function requireRun(db: Db, keyId: number, id: string): Promise<KnownRun> {
  const [run] = await rows<KnownRun>(
    db,
    sql`select skills.slug as skill, ${ISO_AT} as at, executions.source, success, duration_ms as "durationMs",
          coalesce(total_tokens, input_tokens + output_tokens) is not null as "hasTokens"
        from executions join skills on skills.id = skill_id where key_id = ${keyId} and executions.id = ${storable(id)}`,
  );
  if (run) return run;
  throw new AppError(
    "not_found",
    `This key has logged no run ${quote(id)}. Give the execution id that you were given.`,
  );
}

/** The run that a request for a further file belongs to, when the agent does not say. */
export async function latestOpenRun(db: Db, keyId: number, skillId: number): Promise<string | undefined> {
  const [run] = await rows<{ id: string }>(
    db,
    sql`select id from executions
        where skill_id = ${skillId} and at > now() - interval '1 hour' and key_id = ${keyId} and source = 'mcp' and success is null
        order by at desc limit 1`,
  );
  return run?.id;
}

export async function logRun(db: Db, actor: Actor, record: ExecutionRecord): Promise<void> {
  const [refusal] = (await recordUses((records) => ingestRecords(db, actor, records), [record])).rejected;
  if (refusal) throw new AppError("invalid", `${refusal.field}: ${refusal.message}`, { field: refusal.field });
}
