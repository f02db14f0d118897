import { and, eq, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { keys } from "@/db/schema/accounts";
import type { Actor } from "@/lib/accounts/actor";
import { REPORTING_KEY_COLUMNS } from "@/lib/accounts/reporting-key";
import { log } from "@/lib/common/settings/log";
import { ingestRecords } from "@/lib/runs/ingest";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTasks } from "@/lib/trials/intake/ingest-tasks";
import { ingestTrials } from "@/lib/trials/intake/ingest-trials";
import { evidenceOf, sandboxRuns } from "../evidence";
import { fileProposal } from "./proposals";
import { type Evaluation, evaluationById, stepsOf, storedSubjects } from "./records";

/** Whoever started it; null once their key is revoked. */
export async function starterOf(db: Db, { keyId, role, startedBy }: Evaluation): Promise<Actor | null> {
  const [key] = await db
    .select(REPORTING_KEY_COLUMNS)
    .from(keys)
    .where(and(eq(keys.id, keyId), isNull(keys.revokedAt)));
  return key ? { role, label: startedBy, personId: null, key, owners: key.owners, admitted: true } : null;
}

/**
 * The last stage: files the tasks, trials and sandbox runs in a skill's stored steps under the starter's key. Doing it
 * again adds only what is new. An improvement files only its proposal, since most of its solves are of no version.
 */
export async function publish(db: Db, id: number, slug: string): Promise<void> {
  const evaluation = await evaluationById(db, id);
  if (evaluation.kind === "improvement") return fileProposal(db, evaluation);
  const starter = await starterOf(db, evaluation);
  const [subject] = await storedSubjects(db, id, slug);
  if (evaluation.kind !== "delta" || !starter || !subject || subject.held || evaluation.withdrawnAt) return;
  const labels = { skill: slug, version: subject.digest, secondJudge: evaluation.settings.secondJudge };
  const { tasks, trials } = evidenceOf(await stepsOf(db, id, slug), labels);
  if (trials.length === 0) return;
  const runs = sandboxRuns(trials, evaluation.settings.judge);
  const results = [
    await ingestTasks(db, starter, listOf(tasks)),
    await ingestTrials(db, starter, listOf(trials)),
    ...(runs.length > 0 ? [await ingestRecords(db, starter, runs)] : []),
  ];
  const rejected = results.flatMap((result) => result.rejected);
  if (rejected.length > 0) log.error({ evaluation: id, rejected }, "an evaluation's records were refused");
}
