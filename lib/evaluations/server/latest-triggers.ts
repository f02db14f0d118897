import { and, desc, eq, isNull, ne, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { evaluationSubjects, evaluations } from "@/db/schema/evaluations";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { nameOf } from "@/lib/common/skill-id";
import type { SkillRef } from "@/lib/skills/skill";
import type { TriggerFigures } from "../triggers/figures";
import { triggerResults } from "../triggers/report";
import { type Evaluation, firstSteps, type TriggerBrief } from "./records";

export interface TriggerTest {
  evaluation: Evaluation;
  brief: TriggerBrief;
  /** The skill's name in that test. */
  name: string;
  versionId: number;
  digest: string;
  figures: TriggerFigures;
  results: ReturnType<typeof triggerResults>;
}

/**
 * The newest finished trigger test of a skill. Authors choose their own prompts, so other readers get the newest that a
 * curator started. It holds the prompts: show those only to whoever may open the evaluation.
 */
export async function latestTriggerTest(
  db: Db,
  actor: Actor,
  skill: Pick<SkillRef, "id" | "owner">,
): Promise<TriggerTest | null> {
  permit(actor, "read");
  const { slug, versionId, digest } = evaluationSubjects;
  const [found] = await db
    .select({ evaluation: evaluations, slug, versionId, digest })
    .from(evaluationSubjects)
    .innerJoin(evaluations, eq(evaluations.id, evaluationSubjects.evaluationId))
    .where(
      and(
        eq(evaluationSubjects.skillId, skill.id),
        eq(evaluations.kind, "triggers"),
        eq(evaluations.status, "done"),
        isNull(evaluations.withdrawnAt),
        can(actor, "author", skill.owner) ? undefined : ne(evaluations.role, "author"),
        sql`exists (select from evaluation_steps where evaluation_id = ${evaluations.id} and stage = 'choice')`,
      ),
    )
    .orderBy(desc(evaluations.id))
    .limit(1);
  const evaluation = found?.evaluation as Evaluation | undefined;
  const brief = evaluation?.brief?.triggers;
  if (!found || !evaluation || !brief) return null;
  const results = triggerResults(await firstSteps(db, evaluation.id), brief.outline, evaluation.settings);
  const name = nameOf(found.slug);
  const figures = results.bySkill.find((each) => each.skill === name);
  return figures ? { ...found, evaluation, brief, name, figures, results } : null;
}
