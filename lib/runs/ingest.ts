import { randomUUID } from "node:crypto";
import type { Db } from "@/db/connection";
import { isUniqueViolation } from "@/db/errors";
import { permit } from "@/lib/accounts/access";
import type { Actor, ReportingKey } from "@/lib/accounts/actor";
import { keyById, reportingKey } from "@/lib/accounts/reporting-key";
import { countsFor } from "@/lib/accounts/trust";
import { giveWay } from "@/lib/common/give-way";
import { foldCase } from "@/lib/common/skill-id";
import { quote } from "@/lib/common/text";
import { tokensOf } from "@/lib/common/tokens";
import type { Conventions } from "@/lib/decoding/conventions";
import { type Bytes, capped, readBytes } from "@/lib/decoding/decode";
import { asRecord } from "@/lib/decoding/json";
import type { IntakeResult, Notes } from "@/lib/decoding/raw-record";
import { type RecordFormat, type RecordList, readRecords } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-reader";
import type { Refusal } from "@/lib/decoding/record-type";
import { withAttribution } from "@/lib/skills/attribution";
import { type LoggedSkill, resolveMany } from "@/lib/skills/known-ids";
import { updateSkills } from "@/lib/skills/write-skills";
import { derivedId, fileDigest, idInFile, memoryTally } from "./derived-id";
import { commitTogether } from "./group-commit";
import type { MergeRule } from "./merge-run";
import { mergeRun } from "./merge-run";
import { type ExecutionRecord, executionRecords } from "./record";
import type { Run } from "./run";
import { type Report, storeRuns } from "./store-runs";

const BULK_RECORDS = 1000;
/** Up to this many, a commit costs more than its rows, so it is shared. */
const FEW_RECORDS = 20;

export function toRun(record: ExecutionRecord, key: ReportingKey, skill: LoggedSkill, now: string): Run {
  return {
    id: record.id as string,
    keyId: key.id,
    skillId: skill.id,
    at: record.at ?? now,
    trusted: countsFor(key, skill.owner),
    success: record.success,
    verified: record.verified ?? null,
    source: record.source ?? null,
    durationMs: record.durationMs == null ? null : Math.round(record.durationMs),
    inputTokens: record.inputTokens ?? null,
    outputTokens: record.outputTokens ?? null,
    totalTokens: record.totalTokens ?? null,
    costUsd: record.costUsd ?? null,
    model: record.model ?? null,
    agent: record.agent ?? null,
    version: record.version ?? null,
    deployment: record.deployment ?? key.deployment,
    rating: record.rating ?? null,
    ratingSkipped: false,
    reason: record.reason ?? null,
    machine: record.machine ?? null,
    invokedBy: record.invokedBy ?? null,
    inheritedTokens: record.inheritedTokens ?? null,
    decidedBy: record.decidedBy ?? null,
    asked: record.asked ?? null,
    interrupted: record.interrupted || null,
    loggedName: record.skill.includes("/") ? null : foldCase(record.skill),
  };
}

/** What is wrong with a record whose fields are each valid. */
export function refusalOf(record: ExecutionRecord, bound: string | null): Refusal | undefined {
  if (bound && record.deployment && foldCase(record.deployment) !== foldCase(bound))
    return { field: "deployment", message: `must be ${quote(bound)}, to which this key is bound` };
  if (record.inheritedTokens && record.inheritedTokens > (tokensOf(record) ?? record.inheritedTokens))
    return {
      field: "inheritedTokens",
      message: `is more than the run's ${tokensOf(record)} tokens, of which it is a part`,
    };
}

async function ingest(
  db: Db,
  actor: Actor,
  list: RecordList,
  {
    conventions,
    digest,
    mergeRule = mergeRun,
  }: { conventions?: Conventions; digest?: string; mergeRule?: MergeRule } = {},
): Promise<IntakeResult & { notes: Notes }> {
  const { id: keyId, deployment: bound } = await reportingKey(db, actor);
  const { valid, rejected, notes } = parseRecords(executionRecords, list, conventions);
  const tally = memoryTally();
  const records = valid.filter(({ value, index, line }) => {
    value.id ??= value.at ? derivedId(value, tally) : digest ? idInFile(digest, { index, line }) : randomUUID();
    const refusal = refusalOf(value, bound);
    if (refusal) rejected.push({ index, line, ...refusal });
    return !refusal;
  });
  if (records.length === 0) return { accepted: 0, updated: 0, duplicates: 0, rejected, notes };

  if (records.length >= BULK_RECORDS) await giveWay({ toPages: true });
  const now = new Date().toISOString();
  const names = new Set(records.map(({ value }) => value.skill));
  const reportOf = (key: ReportingKey, skills: Map<string, LoggedSkill>): Report => ({
    keyId,
    mergeRule,
    sent: records.map(({ index, line, value }) => ({
      index,
      line,
      value: toRun(value, key, skills.get(value.skill) as LoggedSkill, now),
    })),
  });

  async function withOthers(): Promise<IntakeResult | undefined> {
    const { key, keyRevision: revision } = actor;
    if (!key || revision === undefined || records.length > FEW_RECORDS) return undefined;
    const skills = await resolveMany(db, revision, keyId, names);
    const listsOne = [...skills.values()].some((skill) => !skill.listed && countsFor(key, skill.owner));
    return listsOne ? undefined : commitTogether(db, { ...reportOf(key, skills), revision });
  }

  const alone = (): Promise<IntakeResult> =>
    withAttribution(
      db,
      async (revision) => ({
        key: actor.key && actor.keyRevision === revision ? actor.key : await keyById(db, keyId),
        skills: await resolveMany(db, revision, keyId, names),
      }),
      async (tx, { key, skills }, attempt) => {
        const stored = await storeRuns(tx, reportOf(key, skills), attempt === 0);
        const vouchedFor = new Set(stored.added.filter((run) => run.trusted).map((run) => run.skillId));
        const toList = [...skills.values()].filter((skill) => !skill.listed && vouchedFor.has(skill.id));
        await updateSkills(
          tx,
          toList.map(({ id }) => ({ id, listed: true })),
        );
        return stored.result;
      },
      isUniqueViolation,
    );

  const result = (await withOthers()) ?? (await alone());
  return { ...result, notes, rejected: rejected.concat(result.rejected).sort((a, b) => a.index - b.index) };
}

/** Takes in a request's body: JSON, JSON Lines, CSV or a workbook, gzipped or not. It returns after the commit. */
export async function ingestBody(
  db: Db,
  actor: Actor,
  body: Bytes,
  { format, wholeFile, ...conventions }: Conventions & { format?: RecordFormat; wholeFile?: boolean } = {},
): Promise<IntakeResult & Notes> {
  permit(actor, "report");
  const bytes = wholeFile ? [await readBytes(capped(body))] : body;
  const list = await readRecords(bytes, { format, fieldOf: executionRecords.fieldOf });
  const digest = wholeFile ? await fileDigest(bytes) : undefined;
  const { notes, ...result } = await ingest(db, actor, list, { conventions, digest });
  return { ...result, ...notes };
}

/** Takes in records that the server made itself, under the same checks. */
export async function ingestRecords(
  db: Db,
  actor: Actor,
  records: ExecutionRecord[],
  mergeRule?: MergeRule,
): Promise<IntakeResult> {
  const { notes: _, ...result } = await ingest(
    db,
    actor,
    { format: "json", records: records.map((record, index) => asRecord(record, index + 1)) },
    { mergeRule },
  );
  return result;
}
