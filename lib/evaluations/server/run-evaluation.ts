import { randomUUID } from "node:crypto";
import { and, eq, lt, or, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { evaluationSteps, evaluationSubjects, evaluations } from "@/db/schema/evaluations";
import { readVersionFiles } from "@/lib/catalog/files";
import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";
import { nameOf } from "@/lib/common/skill-id";
import { storable } from "@/lib/common/text";
import { listPrices } from "@/lib/trials/prices";
import type { Task } from "@/lib/trials/task-record";
import { type Ending, runPipeline } from "../run-pipeline";
import type { Env } from "../settings";
import type { Subject } from "../subject";
import { publish, starterOf } from "./publish";
import { LEASE_SECONDS } from "./queue";
import { databaseStore, type Evaluation, leased } from "./records";
import { workOf } from "./work";

const HEARTBEAT_MS = 1000;

async function claim(db: Db, id: number, lease: string): Promise<Evaluation | undefined> {
  const silent = lt(evaluations.heartbeatAt, sql`now() - make_interval(secs => ${LEASE_SECONDS})`);
  const isFree = or(eq(evaluations.status, "queued"), and(eq(evaluations.status, "running"), silent));
  const [claimed] = await db
    .update(evaluations)
    .set({ status: "running", lease, heartbeatAt: sql`now()` })
    .where(and(eq(evaluations.id, id), isFree))
    .returning();
  return claimed as Evaluation | undefined;
}

/** One skill's files at a time. Only a delta has a turn for each skill. */
async function* subjectsOf(db: Db, { id, kind }: Evaluation): AsyncGenerator<Subject> {
  const chosen = await db
    .select({ subject: evaluationSubjects, description: skillVersions.description })
    .from(evaluationSubjects)
    .innerJoin(skillVersions, eq(skillVersions.id, evaluationSubjects.versionId))
    .where(eq(evaluationSubjects.evaluationId, id))
    .orderBy(evaluationSubjects.slug);
  for (const { subject, description } of kind === "delta" ? chosen : chosen.slice(0, 1)) {
    const { slug, digest, guidance, tasks, versionId } = subject;
    const [name, files] = [nameOf(slug), await readVersionFiles(db, versionId)];
    yield { id: slug, name, digest, description, files, guidance, suite: tasks as Task[] | null };
  }
}

async function work(
  db: Db,
  evaluation: Evaluation,
  env: Env,
  signal: AbortSignal,
): Promise<Pick<Ending, "status" | "message"> & Partial<Ending>> {
  const { id, settings, spent, lease } = evaluation;
  try {
    if (!(await starterOf(db, evaluation)))
      throw new AppError("forbidden", "The key that started it has been revoked.");
    await db
      .delete(evaluationSteps)
      .where(and(eq(evaluationSteps.evaluationId, id), eq(evaluationSteps.stage, "outcome")));
    const [store, prices] = [databaseStore(db, id, lease), await listPrices(db)];
    const { status, message, brokenSteps } = await runPipeline({
      subjects: subjectsOf(db, evaluation),
      work: await workOf(db, evaluation),
      settings,
      prices,
      env,
      spent,
      store,
      async publish(skill) {
        if ((await db.$count(evaluations, leased(id, lease))) > 0) await publish(db, id, skill);
      },
      signal,
    });
    return { status, brokenSteps, message: message && storable(message) };
  } catch (err) {
    if (isAppError(err)) return { status: "failed", message: storable(messageOf(err)) };
    log.error({ err, evaluation: id }, "evaluation failed");
    return { status: "failed", message: "An unexpected fault stopped it; the server's log has the cause." };
  }
}

/** Works on an evaluation until it ends, is cancelled, or this process stops. Does nothing if another worker has it. */
export async function runEvaluation(db: Db, id: number, stopping: AbortSignal, env: Env = process.env): Promise<void> {
  const lease = randomUUID();
  const evaluation = await claim(db, id, lease);
  if (!evaluation) return;
  const mine = and(leased(id, lease), eq(evaluations.status, "running"));
  const lost = new AbortController();
  const beat = async (): Promise<void> => {
    const held = await db
      .update(evaluations)
      .set({ heartbeatAt: sql`now()` })
      .where(mine)
      .returning({ id: evaluations.id });
    if (held.length === 0) lost.abort();
  };
  const heart = setInterval(
    () => beat().catch((err: unknown) => log.warn({ err }, "missed a heartbeat")),
    HEARTBEAT_MS,
  );
  const ending = await work(db, evaluation, env, AbortSignal.any([stopping, lost.signal]));
  clearInterval(heart);
  const isInterrupted = stopping.aborted && ending.status !== "done";
  await db
    .update(evaluations)
    .set({ ...(isInterrupted ? { status: "queued" } : ending), lease: null })
    .where(mine);
  await db.update(evaluations).set({ lease: null }).where(leased(id, lease));
}
