import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { bumpRevision } from "@/db/revisions";
import { chunks, unnest } from "@/db/unnest";
import { today } from "@/lib/common/days";
import { seededRandom } from "@/lib/common/random";
import { recordCalls } from "@/lib/gate/query-log/record-calls";
import { generatedQuery, generatedSkill, skewed } from "./ranking-corpus";

/** Rated skills with text, written straight into an empty database: importing is not what is measured. */
export async function seedSkills(db: Db, count: number): Promise<void> {
  for (const ids of chunks(
    Array.from({ length: count }, (_, at) => at + 1),
    2000,
  )) {
    const given = unnest(
      ids.map((row) => ({ row, ...generatedSkill(row - 1, count) })),
      {
        id: ["int", (skill) => skill.row],
        slug: ["text", (skill) => skill.id],
        name: ["text", (skill) => skill.name],
        description: ["text", (skill) => skill.description],
        body: ["text", (skill) => skill.body],
        safety: ["int", (skill) => skill.ratings.safety],
        completeness: ["int", (skill) => skill.ratings.completeness],
        executability: ["int", (skill) => skill.ratings.executability],
        maintainability: ["int", (skill) => skill.ratings.maintainability],
        cost_awareness: ["int", (skill) => skill.ratings.cost_awareness],
      },
    );
    await db.execute(sql`
      with given as (select * from ${given}),
      named as (insert into skills (id, slug, key, name_key, listed, latest_version_id) select id, slug, slug, name, true, id from given)
      insert into skill_versions (id, skill_id, digest, sequence, description, body, has_files,
                                  safety, completeness, executability, maintainability, cost_awareness)
      select id, id, md5(slug), 1, description, body, false, safety, completeness, executability, maintainability, cost_awareness from given`);
  }
  await db.execute(sql`select setval('skills_id_seq', ${count}), setval('skill_versions_id_seq', ${count})`);
  await bumpRevision(db, "skills");
}

/** Past calls of the default deployment, some asked far more often than others, and a fifth unserved. Gives the distinct queries. */
export async function seedCalls(db: Db, deploymentId: number, calls: number, skills: number): Promise<string[]> {
  const random = seededRandom(1);
  const queries = Array.from({ length: calls }, () => generatedQuery(skewed(random, 10 * calls), skills));
  for (const some of chunks(queries, 5000)) {
    await recordCalls(
      db,
      deploymentId,
      some.map((query) => ({
        query,
        candidates: null,
        outcome: query.length % 5 === 0 ? "low_quality_filtered" : "ok",
        day: today(),
      })),
    );
  }
  return [...new Set(queries)];
}

/** PostgreSQL at its best: a stored, weighted vector under a GIN index, with the ratings in the same row. */
export async function buildFullText(db: Db): Promise<void> {
  await db.execute(sql`
    create table full_text as
    select slug, safety > 0 and executability > 0 as sound,
      2 * safety + completeness + 2 * executability + maintainability + cost_awareness as sum,
      setweight(to_tsvector('english', replace(name_key, '-', ' ')), 'A') || setweight(to_tsvector('english', description), 'B')
        || to_tsvector('english', body) as words
    from skills join skill_versions on skill_versions.id = latest_version_id`);
  await db.execute(sql`create index on full_text using gin (words)`);
  await db.execute(sql`vacuum analyze`);
}

/** Any word may match, as in retrieval: requiring them all would find nothing for most tasks. */
export function searchFullText(db: Db, task: string): Promise<unknown> {
  return db.execute(sql`
    select slug from full_text, to_tsquery('english', ${task.split(" ").join(" | ")}) query
    where words @@ query and sound and sum >= 4200 order by ts_rank(words, query) * sum desc limit 3`);
}
