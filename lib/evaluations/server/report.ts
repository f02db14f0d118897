import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import {
  EVALUATION_KINDS,
  EVALUATION_STATUSES,
  evaluationSteps,
  evaluationSubjects,
  evaluations,
} from "@/db/schema/evaluations";
import { skills } from "@/db/schema/skills";
import { arrayOf } from "@/db/unnest";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { keyById } from "@/lib/accounts/reporting-key";
import { countsFor } from "@/lib/accounts/trust";
import { AppError } from "@/lib/common/errors";
import { giveWay } from "@/lib/common/give-way";
import type { RowId } from "@/lib/common/parse";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { requireSkill } from "@/lib/skills/find-skill";
import { OWNER } from "@/lib/skills/skill";
import { listPrices } from "@/lib/trials/prices";
import { type ImprovementReport, improvementResults } from "../improve/report";
import { spentSchema } from "../meter";
import type { Report, SkillReport, Standing } from "../report/report-schema";
import { skillReport } from "../report/skill-report";
import { cautionsOf } from "../resolve-settings";
import { DEFAULT_TASKS } from "../settings";
import type { Solve } from "../step-schemas";
import { type TriggerReport, triggerResults } from "../triggers/report";
import { proposalOf } from "./proposals";
import { type Evaluation, firstSteps, OPEN_TO_AUTHORS, openEvaluation, stepsOf, storedSubjects } from "./records";

const LISTED = 50;
const UNTRUSTED = "No curator has trusted the key that started this, so its trials are shown apart and move no rank.";
const WITHDRAWN = "A curator has withdrawn it, so its results count nowhere else.";

export const listedSchema = z.object({
  id: z.int(),
  kind: z.enum(EVALUATION_KINDS),
  status: z.enum(EVALUATION_STATUSES),
  brokenSteps: z.int(),
  withdrawn: z.boolean(),
  startedBy: z.string(),
  startedAt: z.string(),
  spent: spentSchema,
  skills: z.array(z.string()),
});
export type Listed = z.output<typeof listedSchema>;

export type AnyReport = Report | TriggerReport | ImprovementReport;

function standingOf({
  id,
  status,
  message,
  settings,
  estimate,
  spent,
  brokenSteps,
  withdrawnAt,
  brief,
}: Evaluation): Standing {
  const cautions = [
    ...cautionsOf(settings, { judged: !brief?.triggers }),
    ...(brief?.improvement?.cautions ?? []),
    ...(withdrawnAt ? [WITHDRAWN] : []),
  ];
  return { id, status, message, brokenSteps, withdrawn: withdrawnAt !== null, settings, cautions, estimate, spent };
}

export async function anyReportOf(db: Db, evaluation: Evaluation): Promise<AnyReport> {
  const { id, kind, brief, settings } = evaluation;
  if (kind === "triggers" && brief?.triggers)
    return { ...standingOf(evaluation), ...triggerResults(await firstSteps(db, id), brief.triggers.outline, settings) };
  return kind === "improvement" ? improvementReportOf(db, evaluation) : reportOf(db, evaluation);
}

export async function improvementReportOf(db: Db, evaluation: Evaluation): Promise<ImprovementReport> {
  const { id, brief, settings } = evaluation;
  if (!brief?.improvement) throw new AppError("invalid", `Evaluation ${id} is not an improvement.`);
  const { id: skill, digest: version } = only(await storedSubjects(db, id));
  const results = improvementResults(await stepsOf(db, id, skill), brief.improvement.outline, settings);
  const filed = results.proven && evaluation.status === "done" && (await proposalOf(db, id));
  return { ...standingOf(evaluation), skill, version, ...results, proposal: filed ? filed.proposal : null };
}

/** Its tasks, solves and deltas: of all its skills, or only of `slug`. */
export async function reportOf(db: Db, evaluation: Evaluation, slug?: string): Promise<Report> {
  const { id, settings } = evaluation;
  const subjects = await storedSubjects(db, id, slug);
  const prices = await listPrices(db);
  const reports: SkillReport[] = [];
  for (const { tasks, ...subject } of subjects) {
    const plan = { ...subject, tasks: tasks ?? settings.tasks ?? DEFAULT_TASKS, generated: tasks === null };
    reports.push(skillReport(await stepsOf(db, id, subject.id), plan, settings, prices));
    await giveWay();
  }
  const key = await keyById(db, evaluation.keyId);
  const isTrusted = subjects.every((subject) => countsFor(key, foldCase(ownerOf(subject.id))));
  const standing = standingOf(evaluation);
  const cautions = [...standing.cautions, ...(isTrusted ? [] : [UNTRUSTED])];
  return { ...standing, kind: "delta", cautions, skills: reports };
}

export async function getEvaluation(db: Db, actor: Actor, id: RowId): Promise<AnyReport> {
  return anyReportOf(db, await openEvaluation(db, actor, id));
}

/** One solve with its work, and its skill's report. */
export async function getSolve(
  db: Db,
  actor: Actor,
  id: RowId,
  solveId: string,
): Promise<{ solve: Solve; skill: SkillReport }> {
  const evaluation = await openEvaluation(db, actor, id);
  const [step] = await db
    .select({ skill: evaluationSteps.skill, output: sql<Solve>`${evaluationSteps.output}` })
    .from(evaluationSteps)
    .where(
      and(
        eq(evaluationSteps.evaluationId, evaluation.id),
        eq(evaluationSteps.stage, "solve"),
        sql`${evaluationSteps.output}->>'id' = ${solveId}`,
      ),
    );
  const skill = step && (await reportOf(db, evaluation, step.skill)).skills[0];
  if (!step || !skill) throw new AppError("not_found", `Evaluation ${evaluation.id} has no such solve.`);
  return { solve: step.output, skill };
}

/** The newest that the actor may open. */
export async function listEvaluations(db: Db, actor: Actor, { skill }: { skill?: string }): Promise<Listed[]> {
  permit(actor, "author");
  const skillId = skill === undefined ? null : (await requireSkill(db, skill)).id;
  const { evaluationId, slug } = evaluationSubjects;
  const isOwn = sql`bool_and(${OWNER} = any(${arrayOf("text", actor.owners)}))`;
  return db
    .select({
      id: evaluations.id,
      kind: evaluations.kind,
      status: evaluations.status,
      brokenSteps: evaluations.brokenSteps,
      withdrawn: sql<boolean>`${evaluations.withdrawnAt} is not null`,
      startedBy: evaluations.startedBy,
      startedAt: isoTime(evaluations.startedAt),
      spent: sql<Listed["spent"]>`${evaluations.spent}`,
      skills: sql<string[]>`jsonb_agg(${slug} order by ${slug})`,
    })
    .from(evaluations)
    .innerJoin(evaluationSubjects, eq(evaluationId, evaluations.id))
    .innerJoin(skills, eq(skills.id, evaluationSubjects.skillId))
    .groupBy(evaluations.id)
    .having(
      and(
        can(actor, "curate") ? undefined : and(isOwn, OPEN_TO_AUTHORS),
        skillId === null ? undefined : sql`bool_or(${skills.id} = ${skillId})`,
      ),
    )
    .orderBy(desc(evaluations.id))
    .limit(LISTED);
}
