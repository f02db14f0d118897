import { sql } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { migrate } from "@/db/migrate";
import { openDatabase } from "@/db/open";
import { bumpRevision } from "@/db/revisions";
import { SYSTEM } from "@/lib/accounts/actor";
import { formatDuration, formatNumber } from "@/lib/common/format";
import { viewOverlaps } from "@/lib/overlaps/list-overlaps";
import { refreshOverlaps } from "@/lib/overlaps/refresh";
import { createDatabase, startPostgres } from "../support/postgres";
import { ms, percentile, progress, type Result, timed } from "./measure";
import { seedSkills } from "./ranking-database";

/** One skill in a hundred is the one before it, less a tenth of its text. */
const PLANT = sql`update skill_versions copy set body = left(original.body, length(original.body) * 9 / 10)
  from skill_versions original where copy.id % 100 = 0 and original.id = copy.id - 1`;

async function measure({ db }: Database, count: number) {
  progress(`overlaps among ${count} skills`);
  await migrate(db);
  await seedSkills(db, count);
  await db.execute(PLANT);
  await db.execute(sql`analyze`);
  const all = await timed(() => refreshOverlaps(db));
  await db.execute(sql`delete from overlap_sketches where skill_id = 100`);
  await bumpRevision(db, "skills");
  const one = await timed(() => refreshOverlaps(db));
  const view = () => viewOverlaps(db, SYSTEM, { limit: 10, offset: 0 });
  return { count, all, one, copies: (await view()).counts.copy, view, times: [] as number[] };
}

export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const cluster = await startPostgres();
  const open = async () => openDatabase({ url: await createDatabase(cluster.url), dataDir: "" });
  const databases = [await open(), await open()] as const;
  try {
    const size = quick ? 20_000 : 200_000;
    const [small, full] = [await measure(databases[0], size / 100), await measure(databases[1], size)];
    // In turns, so that both sizes meet the same load.
    for (let round = 0; round < 150; round++)
      for (const { times, view } of [small, full]) times.push(await timed(view));
    const [smallPage, fullPage] = [percentile(small.times, 0.95), percentile(full.times, 0.95)];
    const baseline = `the same among ${formatNumber(small.count)}`;
    yield {
      job: `Time a skill, to find the overlaps among ${formatNumber(size)}`,
      baseline,
      ratio: full.all / small.all / 100,
      detail: `${formatDuration(full.all)} against ${formatDuration(small.all)}; ${full.copies} copies found, ${size / 100} planted; one more skill takes ${formatDuration(full.one)}`,
    };
    yield {
      job: `p95 of reading a page of pairs among ${formatNumber(size)}`,
      baseline,
      ratio: fullPage / smallPage,
      detail: `${ms(fullPage)} against ${ms(smallPage)}`,
    };
  } finally {
    for (const database of databases) await database.close();
    await cluster.destroy();
  }
}
