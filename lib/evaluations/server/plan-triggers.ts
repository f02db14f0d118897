import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import type { Price } from "@/lib/trials/prices";
import { PROMPTS_TO_IMPROVE } from "../improve/plan";
import { count, type Settings } from "../settings";
import { checkChoosers } from "../triggers/choosers";
import { estimateTriggers } from "../triggers/estimate";
import { outlineOf, type PromptPlan } from "../triggers/plan";
import { checkPrompts, DEFAULT_PROMPTS, givenPromptSchema, MOST_WRITTEN } from "../triggers/prompts";
import { chooseVersions, queriesBySkill, servedVersionIds } from "./choose-subjects";
import { chooseLibrary, type Described, shelved } from "./library";
import type { Planned } from "./records";

export const promptChoiceSchema = z.object({
  prompts: z
    .array(givenPromptSchema)
    .nullish()
    .describe("For triggers and improvements. Without them a model writes some."),
  promptFile: z.string().max(500).nullish().describe("Names the prompts' file in messages."),
  promptCount: count(2, MOST_WRITTEN)
    .nullish()
    .describe(
      `How many to write for each skill; ${DEFAULT_PROMPTS} for triggers, ${PROMPTS_TO_IMPROVE} for an improvement.`,
    ),
  realQueries: z.boolean().nullish().describe("Take the prompts from the deployment's past queries."),
});

export type TriggerChoice = z.output<typeof promptChoiceSchema> & { skill?: string | null; deployment?: string | null };

/** A skill's newest version, or all that a deployment serves, with the rest of that deployment installed. */
export async function planTriggers(
  db: Db,
  actor: Actor,
  choice: TriggerChoice,
  settings: Settings,
  prices: Price[],
): Promise<Planned & { prompting: PromptPlan & { library: Described[] } }> {
  const { versions } = await chooseVersions(db, actor, choice);
  if (choice.realQueries) permit(actor, "curate");
  if (choice.realQueries && choice.prompts) throw new AppError("invalid", "Give prompts or real queries, not both.");
  checkChoosers(settings, prices);
  const deployment = await deploymentFor(db, actor, choice.deployment);
  const { tested, library, warnings } = await chooseLibrary(
    db,
    versions.map(({ id }) => id),
    await servedVersionIds(db, deployment),
  );
  const kept = versions.flatMap((version) => {
    const skill = tested.find(({ versionId }) => versionId === version.id);
    return skill ? [{ ...version, name: skill.name }] : [];
  });
  const asked = choice.realQueries ? await queriesBySkill(db, deployment) : undefined;
  const queries = asked && kept.map(({ name, skillId }): [string, string[]] => [name, asked.get(skillId) ?? []]);
  if (queries?.every(([, own]) => own.length === 0))
    throw new AppError(
      "invalid",
      `No past query of ${deployment.name} matches ${choice.skill ?? "any of its skills"}.`,
    );
  const prompts = choice.prompts ? checkPrompts(choice.prompts, tested, library, choice.promptFile ?? undefined) : null;
  const plan = { prompts, queries, count: choice.promptCount ?? DEFAULT_PROMPTS };
  return {
    prompting: { ...plan, library },
    subjects: kept.map(({ id: versionId, skillId, slug, digest, owner }) => {
      return { versionId, skillId, slug, digest, owner, guidance: null, suite: null, suiteId: null };
    }),
    estimate: { ...estimateTriggers({ ...plan, tested, library }, settings, prices), warnings },
    brief: {
      curatorsOnly: !!queries,
      triggers: {
        ...plan,
        deployment: deployment.name,
        library: shelved(library),
        outline: outlineOf({ ...plan, tested, library }),
      },
    },
  };
}
