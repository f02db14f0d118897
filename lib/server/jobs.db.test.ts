import { expect, test } from "vitest";
import { people, rateLimits, sessions, verifications } from "@/db/schema/accounts";
import { telemetryEvents } from "@/db/schema/agents";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { DAY_MS } from "@/lib/common/days";
import { ALL_JOBS } from "./jobs";

const t = testDatabase();
const inDays = (days: number) => new Date(Date.now() + days * DAY_MS);

async function runScheduled(name: string) {
  const job = ALL_JOBS.find((each) => each.name === name && each.cron);
  await job.run(t.db, {}, new AbortController().signal);
}

test("a job forgets expired sessions, sign-ins and counters, and keeps the rest", async () => {
  await t.db.insert(people).values({ id: "p", name: "Sample", email: "sample@example.com", role: "curator" });
  for (const [id, expiresAt] of [
    ["old", inDays(-1)],
    ["live", inDays(1)],
  ] as const) {
    await t.db.insert(sessions).values({ id, userId: "p", token: id, expiresAt });
    await t.db.insert(verifications).values({ id, identifier: id, value: id, expiresAt });
    await t.db.insert(rateLimits).values({ key: id, expire: expiresAt.getTime() });
  }
  await runScheduled("forget-expired");
  expect(await t.db.select().from(sessions)).toMatchObject([{ id: "live" }]);
  expect(await t.db.select().from(verifications)).toMatchObject([{ id: "live" }]);
  expect(await t.db.select().from(rateLimits)).toMatchObject([{ key: "live" }]);
});

test("a job forgets telemetry after two days", async () => {
  const keyId = (await testActor(t.db, "reporter")).key.id;
  const figures = { startedAt: 0, endedAt: 0, typed: false, inputTokens: 0, outputTokens: 0, costUsd: 0 };
  const event = (id: string, days: number) => ({ ...figures, keyId, id, turn: id, receivedAt: inDays(days) });
  await t.db.insert(telemetryEvents).values([event("old", -2.1), event("recent", -1.9)]);
  await runScheduled("forget-old-telemetry");
  expect(await t.db.select().from(telemetryEvents)).toMatchObject([{ id: "recent" }]);
});
