import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { foldCase, LOCAL_OWNER } from "@/lib/common/skill-id";
import type { SkillRef } from "@/lib/skills/skill";
import { refreshDeltas } from "./figures/refresh-deltas";

export { hasTrustedTrials } from "./trust";

async function skillsOfTrials(tx: Db, which: SQL): Promise<number[]> {
  const found = await rows<{ id: number }>(tx, sql`select distinct unnest(skill_ids) as id from trials where ${which}`);
  return found.map((skill) => skill.id);
}

/** Brings deltas in line with these keys' trust. The caller holds `lockAttribution`. */
export async function retrustTrials(tx: Db, keyIds: number[]): Promise<void> {
  await refreshDeltas(tx, await skillsOfTrials(tx, sql`key_id = any(${arrayOf("int", keyIds)})`));
}

function replaced(from: SQL, into: SQL): SQL {
  return sql`array(select distinct skill from unnest(array_replace(skill_ids, ${from}, ${into})) skill order by 1)`;
}

/** Moves a merged skill's trials, tasks, evaluations, suites and domain. The caller holds `lockAttribution`. */
export async function moveTrials(tx: Db, fromSkillId: number, intoSkillId: number): Promise<void> {
  const [from, into] = [sql`${fromSkillId}::int`, sql`${intoSkillId}::int`];
  const affected = await skillsOfTrials(tx, sql`skill_ids @> array[${from}]`);
  if (fromSkillId !== intoSkillId) {
    for (const table of ["trials", "evaluation_tasks"]) {
      await tx.execute(sql`
        update ${sql.raw(table)}
        set skill_ids = ${replaced(from, into)}
        where skill_ids @> array[${from}]`);
    }
    for (const table of ["evaluation_subjects", "evaluation_suites"]) {
      await tx.execute(sql`update ${sql.raw(table)} set skill_id = ${into} where skill_id = ${from}`);
    }
    await tx.execute(sql`
      with moved as (delete from skill_domains where skill_id = ${from} returning domain)
      insert into skill_domains (skill_id, domain) select ${into}, domain from moved on conflict do nothing`);
    await tx.execute(sql`
      with moved as (delete from task_standings where skill_id = ${from} returning *)
      insert into task_standings (skill_id, task_digest, task, edition, withdrawn)
      select ${into}, task_digest, task, edition, withdrawn from moved on conflict do nothing`);
  }
  if (affected.length > 0) await refreshDeltas(tx, [...affected, intoSkillId]);
}

/** A key's trials that gave a bare name. Where that was not recorded, those that fell to `local/name` must have. */
export function trialsNaming(keyId: number, name: string, meant: SkillRef): SQL {
  const isFallback = meant.latestVersionId === null && foldCase(meant.slug) === `${LOCAL_OWNER}/${name}`;
  return sql`trials.key_id = ${keyId} and coalesce(${name}::text = any(bare_names), ${isFallback}::boolean)`;
}

/** Moves some of a skill's trials, with their tasks. The caller holds `lockAttribution`. */
export async function remapTrials(tx: Db, which: SQL, fromSkillId: number, intoSkillId: number): Promise<void> {
  const [from, into] = [sql`${fromSkillId}::int`, sql`${intoSkillId}::int`];
  const moving = sql`trials.skill_ids @> array[${from}] and ${which}`;
  const affected = await skillsOfTrials(tx, moving);
  if (affected.length === 0 || fromSkillId === intoSkillId) return;
  await tx.execute(sql`
    update evaluation_tasks tasks set skill_ids = ${replaced(from, into)}
    where (key_id, task, skill_ids) in (select key_id, task, skill_ids from trials where ${moving})`);
  await tx.execute(sql`update trials set skill_ids = ${replaced(from, into)}, assumed_version = null where ${moving}`);
  await refreshDeltas(tx, [...affected, intoSkillId]);
}
