import { z } from "zod";
import { type Db, only } from "@/db/connection";
import type { KeyRole } from "@/db/schema/accounts";
import { EVALUATION_KINDS, type EvaluationKind, evaluationSubjects, evaluations } from "@/db/schema/evaluations";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { listPrices } from "@/lib/trials/prices";
import type { Check } from "../check-schema";
import { estimate } from "../estimate";
import { canProve } from "../improve/estimate";
import { TARGETS } from "../improve/schemas";
import { sizesOf } from "../improve/split";
import { powerWarning } from "../improve/words";
import { NOTHING_SPENT } from "../meter";
import { resolveSettings } from "../resolve-settings";
import { type Env, MOST_INTENT_CHARS, requestedSettingsSchema, type Settings } from "../settings";
import { chooseSubjects, TASK_SOURCES } from "./choose-subjects";
import { planImprovement } from "./plan-improvement";
import { planTriggers, promptChoiceSchema } from "./plan-triggers";
import { requestRun } from "./queue";
import { allowedSettings, requireQuota } from "./quota";
import type { Planned } from "./records";

export const startSchema = requestedSettingsSchema
  .extend({
    kind: z.enum(EVALUATION_KINDS).default("delta"),
    target: z
      .enum(TARGETS)
      .nullish()
      .describe("What an improvement edits: the instructions, unless it is given prompts."),
    ...promptChoiceSchema.shape,
    skill: textSchema(200).nullish(),
    deployment: textSchema(200).nullish().describe("Its queries guide the intent. With no skill: all that it admits."),
    intent: textSchema(MOST_INTENT_CHARS).nullish().describe("Tickets, issues or other text on how the skill is used."),
    source: z.enum(TASK_SOURCES).default("auto").describe("auto: the kept suite, else tasks on file, else new ones."),
  })
  .strict();

export interface EvaluationPlan extends Planned {
  kind: EvaluationKind;
  settings: Settings;
}

/** What starting would do. It stores nothing. */
export async function planEvaluation(
  db: Db,
  actor: Actor,
  input: Input<typeof startSchema>,
  env: Env = process.env,
): Promise<EvaluationPlan> {
  permit(actor, "author");
  const choice = parse(startSchema, input);
  const { kind } = choice;
  const hasPrompts = !!(choice.prompts || choice.promptCount || choice.realQueries);
  const target = choice.target ?? (hasPrompts ? "description" : "instructions");
  if (kind === "delta" && hasPrompts)
    throw new AppError("invalid", "A Skill Delta is measured on tasks. For prompts, give the kind `triggers`.");
  if (kind !== "improvement" && (choice.target || choice.proposer))
    throw new AppError("invalid", "`target` and `proposer` need the kind `improvement`.");
  if (kind === "improvement" && target === "instructions" && hasPrompts)
    throw new AppError("invalid", "Instructions are tested on tasks. For prompts, give the target `description`.");
  if (kind === "improvement" && (choice.secondJudge || choice.unprompted))
    throw new AppError("invalid", "An improvement has one judge, and no unprompted solves.");
  const allowed = await allowedSettings(db, actor, requestedSettingsSchema.parse(choice));
  const prices = await listPrices(db);
  if (kind === "triggers") {
    const settings = resolveSettings(allowed, env, prices);
    const { prompting: _, ...planned } = await planTriggers(db, actor, choice, settings, prices);
    return { kind, settings, ...planned };
  }
  if (kind === "improvement") {
    const settings = resolveSettings(allowed, env, prices);
    return { kind, ...(await planImprovement(db, actor, { ...choice, target }, settings, prices)) };
  }
  const subjects = await chooseSubjects(db, actor, choice);
  const settings = resolveSettings(allowed, env, prices);
  const held = subjects.filter((subject) => subject.held).map(({ slug }) => slug);
  const warnings = held.map(
    (slug) => `The suite of ${slug} awaits a curator: its trials will count for nothing until it is accepted.`,
  );
  return {
    kind,
    settings,
    subjects,
    estimate: { ...estimate(subjects, settings, prices), ...(held.length > 0 && { warnings }) },
  };
}

/** Tries each model that these settings name. It needs no skill, and stores nothing. */
export async function checkEvaluation(
  db: Db,
  actor: Actor,
  input: Input<typeof startSchema>,
  env: Env = process.env,
): Promise<Check> {
  permit(actor, "author");
  const allowed = await allowedSettings(db, actor, parse(startSchema, input));
  const { checkModels } = await import("../check-models");
  return checkModels(resolveSettings(allowed, env, await listPrices(db)), env, { triesAgents: false });
}

/** Stores a plan as a queued evaluation, within the actor's quota. */
export async function createEvaluation(db: Db, actor: Actor, { subjects, ...plan }: EvaluationPlan): Promise<number> {
  const outline = plan.brief?.improvement?.outline;
  if (outline && !canProve(outline, sizesOf(outline.cases).test)) throw new AppError("invalid", powerWarning(outline));
  const key = await reportingKey(db, actor);
  const quotaOwner = can(actor, "curate") ? null : only(subjects).owner;
  return db.transaction(async (tx) => {
    if (quotaOwner) await requireQuota(tx, quotaOwner);
    const starter = { keyId: key.id, role: actor.role as KeyRole, startedBy: actor.label, quotaOwner };
    const { id } = only(
      await tx
        .insert(evaluations)
        .values({ ...starter, ...plan, spent: NOTHING_SPENT })
        .returning(),
    );
    for (const { suite, owner: _, held: _held, ...subject } of subjects)
      await tx.insert(evaluationSubjects).values({ ...subject, evaluationId: id, tasks: suite ?? undefined });
    const after = { kind: plan.kind, skills: subjects.map(({ slug }) => slug), ...plan.settings };
    await audit(tx, actor, { action: "evaluation.start", subject: `evaluation ${id}`, after });
    return id;
  });
}

export async function startEvaluation(
  db: Db,
  actor: Actor,
  input: Input<typeof startSchema>,
  env?: Env,
): Promise<number> {
  const id = await createEvaluation(db, actor, await planEvaluation(db, actor, input, env));
  await requestRun(id);
  return id;
}
