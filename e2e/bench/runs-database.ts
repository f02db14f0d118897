import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { normal } from "@/lib/common/random";
import { rebuildRollups } from "@/lib/runs/aggregation/rebuild";
import type { ExecutionRecord } from "@/lib/runs/record";
import { skewed } from "./ranking-corpus";

const DAYS = 120;
const KEYS = 40;
const HEAD = 20;

/** Skewed, seeded runs over 120 days from 40 reporters, written straight into the table and then rolled up. */
export async function seedRuns(db: Db, skills: number, runs: number): Promise<void> {
  const indexes = await rows<{ indexname: string; indexdef: string }>(
    db,
    sql`select indexname, indexdef from pg_indexes where tablename = 'executions' and indexdef not like '%UNIQUE%'`,
  );
  for (const { indexname } of indexes) await db.execute(sql.raw(`drop index ${indexname}`));
  await db.transaction(async (tx) => {
    await tx.execute(sql`select setseed(0.5)`);
    await tx.execute(
      sql.raw(`
      insert into keys (id, name, role, trusted, created_by)
      select 1000 + n, 'generated ' || n, 'reporter', true, 'bench' from generate_series(0, ${KEYS - 1}) n`),
    );
    await tx.execute(
      sql.raw(`
      insert into executions (key_id, id, skill_id, at, trusted, success, source, model, total_tokens, duration_ms, rating)
      select 1000 + reporter, 'run-' || lpad(n::text, 9, '0'), skill, now() - interval '${DAYS} days' * (1 - n / ${runs}::float8), true,
        random() < 0.55 + skill % 9 / 20::float8, (array['agent', 'mcp', 'cli'])[1 + reporter % 3], 'model-' || reporter % 5,
        (exp(8.5 + skill % 7 / 4::float8 + random() + random()))::int, (random() * 60000)::int,
        case when random() < 0.4 then 1 + floor(5 * sqrt(random())) end
      from (select n, floor(${KEYS} * random() * random())::int as reporter,
              1 + floor(${HEAD} * power(1 + ${skills}::float8 / ${HEAD}, random()) - ${HEAD})::int as skill
            from generate_series(1, ${runs}) n offset 0) drawn`),
    );
  });
  for (const { indexdef } of indexes) await db.execute(sql.raw(indexdef));
  await db.execute(sql`analyze executions`);
  await rebuildRollups(db);
  await db.execute(sql`vacuum analyze`);
}

export async function skillSlugs(db: Db): Promise<string[]> {
  return (await rows<{ slug: string }>(db, sql`select slug from skills order by id`)).map(({ slug }) => slug);
}

/** Runs as live reporters send them, with the same skew. */
export function newRuns(random: () => number, slugs: string[], prefix: string, count: number): ExecutionRecord[] {
  const now = Date.now();
  return Array.from({ length: count }, (_, index) => ({
    id: `${prefix}-${String(index).padStart(8, "0")}`,
    skill: slugs[skewed(random, slugs.length, HEAD)] as string,
    success: random() < 0.75,
    at: new Date(now - count + index).toISOString(),
    source: "agent",
    model: `model-${Math.floor(random() * 5)}`,
    totalTokens: Math.round(Math.exp(10.2 + 0.65 * normal(random))),
    durationMs: Math.round(random() * 60_000),
    rating: random() < 0.4 ? 1 + Math.floor(random() * 5) : undefined,
  }));
}
