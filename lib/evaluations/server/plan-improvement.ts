import { and, eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { evaluationSubjects, evaluations } from "@/db/schema/evaluations";
import type { Actor } from "@/lib/accounts/actor";
import { readVersionFiles } from "@/lib/catalog/files";
import { AppError } from "@/lib/common/errors";
import { nameOf } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { failureReasons } from "@/lib/runs/failure-reasons";
import type { Price } from "@/lib/trials/prices";
import { editableText } from "../improve/edit";
import { estimateDescription, estimateInstructions } from "../improve/estimate";
import { outlineOfPrompts, outlineOfTasks, PROMPTS_TO_IMPROVE, withTaskCount } from "../improve/plan";
import type { Target } from "../improve/schemas";
import type { Settings } from "../settings";
import { type Choice, type Chosen, chooseSubjects } from "./choose-subjects";
import { planTriggers, type TriggerChoice } from "./plan-triggers";
import type { Planned } from "./records";

const MOST_REASONS = 15;
const UNACCEPTED = "An author has edited this suite, and no curator had accepted it when this was planned.";

type Wanted = Choice & TriggerChoice & { target: Target };
type Plan = Planned & { settings: Settings };

/** Each further try at the same held-out cases is another chance of a lucky result. */
async function earlierTries(db: Db, { versionId }: Chosen, target: Target): Promise<string[]> {
  const tried = await db
    .select({ id: evaluations.id })
    .from(evaluationSubjects)
    .innerJoin(evaluations, eq(evaluations.id, evaluationSubjects.evaluationId))
    .where(
      and(
        eq(evaluationSubjects.versionId, versionId),
        sql`${evaluations.brief}->'improvement'->'outline'->>'target' = ${target}`,
        sql`exists (select from evaluation_steps where evaluation_id = ${evaluations.id} and stage = 'proof')`,
      ),
    );
  if (tried.length === 0) return [];
  return [
    `This version has had ${plural(tried.length, "earlier edit")} of its ${target} tested. Each try is one more chance of a result that is only luck.`,
  ];
}

async function planFor(
  db: Db,
  actor: Actor,
  choice: Wanted,
  given: Settings,
  prices: Price[],
): Promise<Plan & { outline: ReturnType<typeof outlineOfTasks> }> {
  if (choice.target === "instructions") {
    const subjects = await chooseSubjects(db, actor, choice);
    const [subject, settings] = [only(subjects), withTaskCount(given, only(subjects))];
    const estimate = estimateInstructions(subject, settings, prices);
    return { subjects, settings, estimate, outline: outlineOfTasks(subject, settings) };
  }
  const promptCount = choice.promptCount ?? PROMPTS_TO_IMPROVE;
  const { prompting, ...planned } = await planTriggers(db, actor, { ...choice, promptCount }, given, prices);
  const name = nameOf(only(planned.subjects).slug);
  const estimate = estimateDescription(prompting, name, given, prices);
  estimate.warnings?.push(...(planned.estimate.warnings ?? []));
  return { ...planned, settings: given, estimate, outline: outlineOfPrompts(prompting, name, given) };
}

/** An improvement of one skill's newest version, with the reasons that its failed runs have given so far. */
export async function planImprovement(
  db: Db,
  actor: Actor,
  choice: Wanted,
  given: Settings,
  prices: Price[],
): Promise<Plan> {
  const { skill, target } = choice;
  if (!skill) throw new AppError("invalid", "Name the skill to improve.", { field: "skill" });
  const { outline, brief, ...plan } = await planFor(db, actor, choice, given, prices);
  const subject = only(plan.subjects);
  editableText({ name: nameOf(subject.slug), files: await readVersionFiles(db, subject.versionId, MAIN_FILE) }, target);
  const cautions = [...(subject.held ? [UNACCEPTED] : []), ...(await earlierTries(db, subject, target))];
  const reasons = (await failureReasons(db, subject.skillId)).slice(0, MOST_REASONS);
  plan.estimate.warnings?.push(...cautions);
  return { ...plan, brief: { curatorsOnly: false, ...brief, improvement: { outline, reasons, cautions } } };
}
