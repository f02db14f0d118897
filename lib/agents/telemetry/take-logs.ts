import { and, eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { telemetryEvents } from "@/db/schema/agents";
import { arrayOf, chunks } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { ingestRecords } from "@/lib/runs/ingest";
import type { MergeRule } from "@/lib/runs/merge-run";
import { mergeSighting } from "@/lib/runs/merge-run";
import { usesIn } from "@/lib/runs/transcripts/uses";
import { readEvent, type TelemetryEvent, turnOf, UNNAMED_ADVICE, UNNAMED_SKILL } from "./events";
import type { LogRecord, PartialSuccess } from "./otlp";

const ROWS_PER_INSERT = 1000;

/** Telemetry cannot tell a subagent's requests from its parent's, so where a hook reads the transcript, that counts the tokens. */
const mergeTelemetry: MergeRule = (stored, sent) =>
  mergeSighting(
    stored,
    stored.machine ? { ...sent, inputTokens: null, outputTokens: null, inheritedTokens: null } : sent,
  );

/** Writes and then reads, each committed, so of two batches that arrive at once at least one sees both. */
async function joinWithEarlier(
  db: Db,
  keyId: number,
  events: TelemetryEvent[],
): Promise<Map<string, TelemetryEvent[]>> {
  // In one order, or two batches that overlap could deadlock.
  const ordered = events.toSorted((a, b) => (a.turn + a.id < b.turn + b.id ? -1 : 1));
  for (const part of chunks(ordered, ROWS_PER_INSERT))
    await db
      .insert(telemetryEvents)
      .values(part.map((event) => ({ keyId, ...event })))
      .onConflictDoNothing();
  const turns = new Map(events.map(({ turn }): [string, TelemetryEvent[]] => [turn, []]));
  const ofTurns = sql`${telemetryEvents.turn} = any(${arrayOf("text", [...turns.keys()])})`;
  for (const event of await db
    .select()
    .from(telemetryEvents)
    .where(and(eq(telemetryEvents.keyId, keyId), ofTurns)))
    turns.get(event.turn)?.push(event);
  return turns;
}

/** Turns Claude Code's skill and API events into runs of unknown outcome. Says what it could not use, if anything. */
export async function takeLogs(db: Db, actor: Actor, logs: LogRecord[]): Promise<PartialSuccess | undefined> {
  permit(actor, "report");
  if (logs.length > limit("requestRecords"))
    throw new AppError("too_large", `The request is over the limit of ${describeLimit("requestRecords", "records")}.`);
  const read = logs.map(readEvent).filter((entry) => entry !== null);
  const usable = read.filter((entry) => typeof entry !== "string");
  const problems = read.filter((entry) => typeof entry === "string");
  for (const { event } of usable) if (event.skill === UNNAMED_SKILL) problems.push(UNNAMED_ADVICE);
  if (usable.length > 0) {
    const promptIds = new Map(usable.map(({ event, promptId }) => [event.turn, promptId]));
    const turns = await joinWithEarlier(
      db,
      (await reportingKey(db, actor)).id,
      usable.map(({ event }) => event),
    );
    const records = [...turns]
      .flatMap(([turn, events]) => usesIn([turnOf(promptIds.get(turn) as string, events)], "claude-code"))
      .map(({ record }) => record)
      .filter(({ skill }) => skill !== UNNAMED_SKILL);
    const { rejected } = await ingestRecords(db, actor, records, mergeTelemetry);
    for (const { field, message } of rejected) problems.push(`${field}: ${message}.`);
  }
  if (problems.length === 0) return undefined;
  return { rejectedLogRecords: problems.length, errorMessage: [...new Set(problems)].slice(0, 3).join(" ") };
}
