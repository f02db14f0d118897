import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { and, desc, eq, gt, isNull, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { executions } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { quote, storable } from "@/lib/common/text";
import { ingestRecords } from "@/lib/runs/ingest";
import { mergeSighting } from "@/lib/runs/merge-run";
import type { ExecutionRecord } from "@/lib/runs/record";
import { TOKENS } from "@/lib/runs/run";

/** A hook sends its run in the background, and a quick agent may report over HTTP before it has come. */
const [HOOK_WAITS, HOOK_WAIT_MS] = [20, 250];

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

export async function requireRun(db: Db, keyId: number, id: string, waits = HOOK_WAITS): Promise<KnownRun> {
  const [run] = await db
    .select({
      skill: skills.slug,
      at: isoTime(executions.at),
      source: executions.source,
      success: executions.success,
      durationMs: executions.durationMs,
      hasTokens: sql<boolean>`${TOKENS} is not null`,
    })
    .from(executions)
    .innerJoin(skills, eq(skills.id, executions.skillId))
    .where(and(eq(executions.keyId, keyId), eq(executions.id, storable(id))));
  if (run) return run;
  if (id.startsWith("use-") && waits > 0) return sleep(HOOK_WAIT_MS).then(() => requireRun(db, keyId, id, waits - 1));
  throw new AppError(
    "not_found",
    `This key has logged no run ${quote(id)}. Give the execution id that you were given.`,
  );
}

/** The run that a request for a further file belongs to, when the agent does not say. */
export async function latestOpenRun(db: Db, keyId: number, skillId: number): Promise<string | undefined> {
  const [run] = await db
    .select({ id: executions.id })
    .from(executions)
    .where(
      and(
        eq(executions.skillId, skillId),
        gt(executions.at, sql`now() - interval '1 hour'`),
        eq(executions.keyId, keyId),
        eq(executions.source, "mcp"),
        isNull(executions.success),
      ),
    )
    .orderBy(desc(executions.at))
    .limit(1);
  return run?.id;
}

/** The id of the version that a run used: null where the catalog lacks it, and undefined if this skill has no such run. */
export async function versionOfRun(
  db: Db,
  keyId: number,
  id: string,
  skillId: number,
): Promise<number | null | undefined> {
  const [run] = await db
    .select({ versionId: skillVersions.id })
    .from(executions)
    .leftJoin(skillVersions, and(eq(skillVersions.skillId, skillId), eq(skillVersions.digest, executions.version)))
    .where(and(eq(executions.keyId, keyId), eq(executions.id, storable(id)), eq(executions.skillId, skillId)));
  return run?.versionId;
}

export async function logRun(db: Db, actor: Actor, record: ExecutionRecord): Promise<void> {
  const [refusal] = (await ingestRecords(db, actor, [record], mergeSighting)).rejected;
  if (refusal) throw new AppError("invalid", `${refusal.field}: ${refusal.message}`, { field: refusal.field });
}
