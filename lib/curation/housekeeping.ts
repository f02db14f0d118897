import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { followSkill } from "@/lib/alerts/follow-skill";
import { mergeVersions } from "@/lib/catalog/merge-versions";
import { AppError } from "@/lib/common/errors";
import { flagSchema, type Input, parse, rowIdSchema, textSchema } from "@/lib/common/parse";
import { foldCase, skillNameProblem } from "@/lib/common/skill-id";
import { stage, stagedDeployments } from "@/lib/gate/staging/stage";
import { mergeStaging } from "@/lib/gate/staging/write-staging";
import { moveFailedLoads } from "@/lib/runs/failed-loads";
import { reattributeRuns } from "@/lib/runs/reattribute";
import { requireSkill } from "@/lib/skills/find-skill";
import { readMeaning, writeMeaning, writeMerge, writeRemapped, writeRename } from "@/lib/skills/reshape";
import { updateSkills } from "@/lib/skills/write-skills";
import { moveTrials, remapTrials, trialsNaming } from "@/lib/trials/reattribute";
import { relist } from "@/lib/trials/relist";
import { consequencesOf } from "./consequences";
import { reattributing } from "./trust";

const skillName = textSchema(200);

const dryRun = flagSchema.default(false).describe("Only give the warnings, and change nothing.");

export const renameSchema = z.object({
  dryRun,
  from: skillName,
  to: skillName
    .normalize()
    .refine((id) => id.includes("/") && skillNameProblem(id) === null, "must be written owner/name"),
});
export const mergeSchema = z.object({ from: skillName, into: skillName, dryRun });
export const retireSchema = z.object({ skill: skillName, retired: flagSchema.default(true) });
export const remapSchema = z.object({ key: rowIdSchema, name: skillName, into: skillName, dryRun });

export interface Reshaped {
  id: string;
  warnings: string[];
}

/** Plans a change and, unless it is a dry run, makes it in the same transaction. */
async function reshape<Given extends { dryRun: boolean }>(
  db: Db,
  actor: Actor,
  given: Given,
  plan: (tx: Db, given: Given) => Promise<Reshaped & { apply(): Promise<void> }>,
): Promise<Reshaped> {
  permit(actor, "curate");
  const run = async (tx: Db): Promise<Reshaped> => {
    const { apply, ...reply } = await plan(tx, given);
    if (!given.dryRun) await apply();
    return reply;
  };
  return given.dryRun ? run(db) : reattributing(db, actor, run);
}

export async function renameSkill(db: Db, actor: Actor, input: Input<typeof renameSchema>): Promise<Reshaped> {
  return reshape(db, actor, parse(renameSchema, input), async (tx, { from, to }) => {
    const skill = await requireSkill(tx, from);
    return {
      id: to,
      warnings: await consequencesOf(tx, { from: skill, to: { slug: to, retired: skill.retired } }),
      async apply() {
        await writeRename(tx, skill, to);
        await followSkill(tx, skill, { id: skill.id, slug: to });
        // Another owner changes whose keys count for it.
        await reattributeRuns(tx, sql`executions.skill_id = ${skill.id}`);
        await moveTrials(tx, skill.id, skill.id);
        await relist(tx, sql`id = ${skill.id}`);
        await audit(tx, actor, { action: "skill.rename", subject: to, before: { id: skill.slug }, after: { id: to } });
      },
    };
  });
}

/** Moves one skill's runs, trials, versions and names to another. */
export async function mergeSkills(db: Db, actor: Actor, input: Input<typeof mergeSchema>): Promise<Reshaped> {
  permit(actor, "curate");
  // What each skill serves must be on record before their versions mix.
  for (const id of await stagedDeployments(db)) await stage(db, id);
  return reshape(db, actor, parse(mergeSchema, input), async (tx, given) => {
    const [from, into] = [await requireSkill(tx, given.from), await requireSkill(tx, given.into)];
    if (from.id === into.id) throw new AppError("conflict", `Both of these already mean ${into.slug}.`);
    const warnings = await consequencesOf(tx, { from, to: into });
    if (from.retired && !into.retired && from.latestVersionId !== null)
      warnings.push(`${from.slug} is retired, and deployments could serve its versions again as ${into.slug}.`);
    return {
      id: into.slug,
      warnings,
      async apply() {
        await mergeStaging(tx, from.id, into.id);
        await mergeVersions(tx, from.id, into.id);
        await reattributeRuns(tx, sql`executions.skill_id = ${from.id}`, into.id);
        await moveFailedLoads(tx, from.id, into.id);
        await moveTrials(tx, from.id, into.id);
        await writeMerge(tx, from.id, into);
        await followSkill(tx, from, into);
        await relist(tx, sql`id = ${into.id}`);
        const ids = { before: { id: from.slug }, after: { id: into.slug } };
        await audit(tx, actor, { action: "skill.merge", subject: into.slug, ...ids });
      },
    };
  });
}

/** Takes a skill out of lists and deployments, or puts it back. Its page and history stay. */
export async function retireSkill(db: Db, actor: Actor, input: Input<typeof retireSchema>): Promise<{ id: string }> {
  permit(actor, "curate");
  const { retired, ...given } = parse(retireSchema, input);
  return db.transaction(async (tx) => {
    const skill = await requireSkill(tx, given.skill);
    await updateSkills(tx, [{ id: skill.id, retired, retiredByCurator: retired }]);
    await audit(tx, actor, {
      action: retired ? "skill.retire" : "skill.restore",
      subject: skill.slug,
      before: { retired: skill.retired },
      after: { retired },
    });
    return { id: skill.slug };
  });
}

/** Points a bare name in one key's logs at another skill, for the runs and trials already sent too. */
export async function remapName(db: Db, actor: Actor, input: Input<typeof remapSchema>): Promise<Reshaped> {
  return reshape(db, actor, parse(remapSchema, input), async (tx, { key, ...given }) => {
    const name = foldCase(given.name);
    const [from, into] = [await readMeaning(tx, key, name), await requireSkill(tx, given.into)];
    const only = { runs: sql`key_id = ${key} and logged_name = ${name}`, trials: trialsNaming(key, name, from) };
    return {
      id: into.slug,
      warnings: await consequencesOf(tx, { from, to: into, only }),
      async apply() {
        await writeMeaning(tx, key, name, into.id);
        await reattributeRuns(tx, sql`executions.skill_id = ${from.id} and ${only.runs}`, into.id);
        await remapTrials(tx, only.trials, from.id, into.id);
        await writeRemapped(tx, from.id, into.id, name);
        await relist(tx, sql`id in (${from.id}, ${into.id})`);
        const meanings = { before: { skill: from.slug }, after: { skill: into.slug } };
        await audit(tx, actor, { action: "skill.remap", subject: `${name} in key ${key}`, ...meanings });
      },
    };
  });
}
