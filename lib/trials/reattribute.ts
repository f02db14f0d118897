import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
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

/** Moves a merged skill's trials, tasks, evaluations, suites and domain. The caller holds `lockAttribution`. */
export async function moveTrials(tx: Db, fromSkillId: number, intoSkillId: number): Promise<void> {
  const [from, into] = [sql`${fromSkillId}::int`, sql`${intoSkillId}::int`];
  const affected = await skillsOfTrials(tx, sql`skill_ids @> array[${from}]`);
  if (fromSkillId !== intoSkillId) {
    for (const table of ["trials", "evaluation_tasks"]) {
      await tx.execute(sql`
        update ${sql.raw(table)}
        set skill_ids = array(select distinct skill from unnest(array_replace(skill_ids, ${from}, ${into})) skill order by 1)
        where skill_ids @> array[${from}]`);
    }
    for (const table of ["evaluation_subjects", "evaluation_suites"]) {
      await tx.execute(sql`update ${sql.raw(table)} set skill_id = ${into} where skill_id = ${from}`);
    }
    await tx.execute(sql`
      with moved as (delete from skill_domains where skill_id = ${from} returning domain)
      insert into skill_domains (skill_id, domain) select ${into}, domain from moved on conflict do nothing`);
  }
  if (affected.length > 0) await refreshDeltas(tx, [...affected, intoSkillId]);
}
