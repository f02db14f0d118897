import { openPostgres } from "@/db/postgres";
import { createDatabase, startPostgres } from "../support/postgres";
import { startServer } from "../support/server";
import { intake, uploadIntake } from "./intake-job";
import type { Result } from "./measure";
import { seedSkills } from "./ranking-database";
import { seedRuns, skillSlugs } from "./runs-database";
import { SETTINGS } from "./scale.bench";

/** Live reports and uploads, each against COPY, on a database small enough to fill in a moment. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const count = quick ? 20_000 : 200_000;
  const cluster = await startPostgres(SETTINGS);
  const url = await createDatabase(cluster.url);
  const server = await startServer({ args: ["--no-worker"], env: { DATABASE_URL: url, SKILLGAUGE_LOG_LEVEL: "warn" } });
  const database = openPostgres(url);
  try {
    await seedSkills(database.db, 2000);
    await seedRuns(database.db, 2000, 5 * count);
    const slugs = await skillSlugs(database.db);
    yield await intake(database.db, server, slugs, count);
    yield await uploadIntake(database.db, server, slugs, count);
  } finally {
    await server.stop();
    await database.close();
    await cluster.destroy();
  }
}
