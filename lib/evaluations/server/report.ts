import { sql } from "drizzle-orm";
import { z } from "zod";
import { breathe, type Db, rows } from "@/db/connection";
import { EVALUATION_STATUSES } from "@/db/schema/evaluations";
import { arrayOf } from "@/db/unnest";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { keyById } from "@/lib/accounts/reporting-key";
import { countsFor } from "@/lib/accounts/trust";
import { AppError } from "@/lib/common/errors";
import type { RowId } from "@/lib/common/parse";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { requireSkill } from "@/lib/skills/find-skill";
import { spentSchema } from "../meter";
import type { Report, SkillReport } from "../report/report-schema";
import { skillReport } from "../report/skill-report";
import { cautionsOf } from "../resolve-settings";
import { DEFAULT_TASKS } from "../settings";
import type { Solve } from "../step-schemas";
import { type Evaluation, openEvaluation, stepsOf } from "./records";

const LISTED = 50;
const UNTRUSTED = "No curator has trusted the key that started this, so its trials are shown apart and move no rank.";

export const listedSchema = z.object({
  id: z.int(),
  status: z.enum(EVALUATION_STATUSES),
  startedBy: z.string(),
  startedAt: z.string(),
  spent: spentSchema,
  skills: z.array(z.string()),
});
export type Listed = z.output<typeof listedSchema>;

/** Of all its skills, or only of `slug`. */
export async function reportOf(db: Db, evaluation: Evaluation, slug?: string): Promise<Report> {
  const { id, status, message, settings, estimate, spent } = evaluation;
  const subjects = await rows<{ id: string; digest: string; tasks: number | null; held: boolean }>(
    db,
    sql`select slug as id, digest, jsonb_array_length(subjects.tasks) as tasks,
          suites.id is not null and suites.accepted_by is null as held
        from evaluation_subjects subjects left join evaluation_suites suites on suites.id = suite_id
        where evaluation_id = ${id} ${slug === undefined ? sql`` : sql`and slug = ${slug}`} order by slug`,
  );
  const skills: SkillReport[] = [];
  for (const { tasks, ...subject } of subjects) {
    const plan = { ...subject, tasks: tasks ?? settings.tasks ?? DEFAULT_TASKS, generated: tasks === null };
    skills.push(skillReport(await stepsOf(db, id, subject.id), plan, settings));
    await breathe();
  }
  const key = await keyById(db, evaluation.keyId);
  const isTrusted = subjects.every((subject) => countsFor(key, foldCase(ownerOf(subject.id))));
  const cautions = [...cautionsOf(settings), ...(isTrusted ? [] : [UNTRUSTED])];
  return { id, status, message, settings, cautions, estimate, spent, skills };
}

export async function getEvaluation(db: Db, actor: Actor, id: RowId): Promise<Report> {
  return reportOf(db, await openEvaluation(db, actor, id));
}

/** One solve with its work, and its skill's report. */
export async function getSolve(
  db: Db,
  actor: Actor,
  id: RowId,
  solveId: string,
): Promise<{ solve: Solve; skill: SkillReport }> {
  const evaluation = await openEvaluation(db, actor, id);
  const [step] = await rows<{ skill: string; output: Solve }>(
    db,
    sql`select skill, output from evaluation_steps
        where evaluation_id = ${evaluation.id} and stage = 'solve' and output->>'id' = ${solveId}`,
  );
  const skill = step && (await reportOf(db, evaluation, step.skill)).skills[0];
  if (!step || !skill) throw new AppError("not_found", `Evaluation ${evaluation.id} has no such solve.`);
  return { solve: step.output, skill };
}

/** The newest that the actor may open. */
export async function listEvaluations(db: Db, actor: Actor, { skill }: { skill?: string }): Promise<Listed[]> {
  permit(actor, "author");
  const skillId = skill === undefined ? null : (await requireSkill(db, skill)).id;
  const own = sql`not exists (select from evaluation_subjects join skills on skills.id = skill_id
    where evaluation_id = evaluations.id and split_part(skills.key, '/', 1) <> all(${arrayOf("text", actor.owners)}))`;
  return rows(
    db,
    sql`select id, status, started_by as "startedBy", spent, to_jsonb(started_at) #>> '{}' as "startedAt",
          (select jsonb_agg(slug order by slug) from evaluation_subjects where evaluation_id = evaluations.id) as skills
        from evaluations where ${can(actor, "curate") ? sql`true` : own}
          ${skillId === null ? sql`` : sql`and id in (select evaluation_id from evaluation_subjects where skill_id = ${skillId})`}
        order by id desc limit ${LISTED}`,
  );
}
