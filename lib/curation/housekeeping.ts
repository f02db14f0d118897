import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { mergeVersions } from "@/lib/catalog/merge-versions";
import { AppError } from "@/lib/common/errors";
import { flagSchema, type Input, parse, rowIdSchema, textSchema } from "@/lib/common/parse";
import { foldCase, skillNameProblem } from "@/lib/common/skill-id";
import { moveFailedLoads } from "@/lib/runs/failed-loads";
import { reattributeRuns } from "@/lib/runs/reattribute";
import { requireSkill } from "@/lib/skills/find-skill";
import { skillsById } from "@/lib/skills/lookup";
import { writeMeaning, writeMerge, writeRename } from "@/lib/skills/reshape";
import { updateSkills } from "@/lib/skills/write-skills";
import { moveTrials } from "@/lib/trials/reattribute";
import { relist } from "./relist";
import { reattributing } from "./trust";

const skillName = textSchema(200);

export const renameSchema = z.object({
  from: skillName,
  to: skillName
    .normalize()
    .refine((id) => id.includes("/") && skillNameProblem(id) === null, "must be written owner/name"),
});
export const mergeSchema = z.object({ from: skillName, into: skillName });
export const retireSchema = z.object({ skill: skillName, retired: flagSchema.default(true) });
export const remapSchema = z.object({ key: rowIdSchema, name: skillName, into: skillName });

export function renameSkill(db: Db, actor: Actor, input: Input<typeof renameSchema>): Promise<{ id: string }> {
  return reattributing(db, actor, async (tx) => {
    const { from, to } = parse(renameSchema, input);
    const skill = await requireSkill(tx, from);
    await writeRename(tx, skill, to);
    // Another owner changes whose keys count for it.
    await reattributeRuns(tx, sql`executions.skill_id = ${skill.id}`);
    await moveTrials(tx, skill.id, skill.id);
    await relist(tx, sql`id = ${skill.id}`);
    await audit(tx, actor, { action: "skill.rename", subject: to, before: { id: skill.slug }, after: { id: to } });
    return { id: to };
  });
}

/** Moves one skill's runs, trials, versions and names to another. */
export function mergeSkills(db: Db, actor: Actor, input: Input<typeof mergeSchema>): Promise<{ id: string }> {
  return reattributing(db, actor, async (tx) => {
    const given = parse(mergeSchema, input);
    const [from, into] = [await requireSkill(tx, given.from), await requireSkill(tx, given.into)];
    if (from.id === into.id) throw new AppError("conflict", `Both of these already mean ${into.slug}.`);
    await mergeVersions(tx, from.id, into.id);
    await reattributeRuns(tx, sql`executions.skill_id = ${from.id}`, into.id);
    await moveFailedLoads(tx, from.id, into.id);
    await moveTrials(tx, from.id, into.id);
    await writeMerge(tx, from.id, into.id);
    await relist(tx, sql`id = ${into.id}`);
    await audit(tx, actor, {
      action: "skill.merge",
      subject: into.slug,
      before: { id: from.slug },
      after: { id: into.slug },
    });
    return { id: into.slug };
  });
}

/** Takes a skill out of lists and deployments, or puts it back. Its page and history stay. */
export async function retireSkill(db: Db, actor: Actor, input: Input<typeof retireSchema>): Promise<{ id: string }> {
  permit(actor, "curate");
  const { retired, ...given } = parse(retireSchema, input);
  return db.transaction(async (tx) => {
    const skill = await requireSkill(tx, given.skill);
    await updateSkills(tx, [{ id: skill.id, retired }]);
    await audit(tx, actor, {
      action: retired ? "skill.retire" : "skill.restore",
      subject: skill.slug,
      before: { retired: skill.retired },
      after: { retired },
    });
    return { id: skill.slug };
  });
}

/** Points a bare name in one key's logs at another skill, for the runs already sent too. */
export function remapName(db: Db, actor: Actor, input: Input<typeof remapSchema>): Promise<{ id: string }> {
  return reattributing(db, actor, async (tx) => {
    const given = parse(remapSchema, input);
    const [name, into] = [foldCase(given.name), await requireSkill(tx, given.into)];
    const oldId = await writeMeaning(tx, given.key, name, into.id);
    await reattributeRuns(
      tx,
      sql`executions.skill_id = ${oldId} and key_id = ${given.key} and logged_name = ${name}`,
      into.id,
    );
    await relist(tx, sql`id in (${oldId}, ${into.id})`);
    const before = { skill: (await skillsById(tx, [oldId])).get(oldId)?.slug };
    await audit(tx, actor, {
      action: "skill.remap",
      subject: `${name} in key ${given.key}`,
      before,
      after: { skill: into.slug },
    });
    return { id: into.slug };
  });
}
