import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { oneRow } from "./connection";
import { takeLock } from "./locks";
import { testDatabase } from "./testing/database";

const t = testDatabase();

test.runIf(process.env.SKILLGAUGE_TEST_DRIVER === "postgres")(
  "more writers than connections wait for a lock, and statements are still answered",
  async () => {
    const waiting = async () =>
      (
        await oneRow(
          t.db,
          sql`select count(*) as n from pg_stat_activity where wait_event = 'advisory' and datname = current_database()`,
        )
      ).n;
    const writers = await t.db.transaction(async (tx) => {
      await takeLock(tx, "test");
      const started = Array.from({ length: 30 }, () => t.db.transaction((other) => takeLock(other, "test", "shared")));
      await expect.poll(waiting, { timeout: 20_000 }).toBe(6);
      return started;
    });
    await Promise.all(writers);
  },
);
