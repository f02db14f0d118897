import { expect, test } from "vitest";
import { people, rateLimits, sessions, verifications } from "@/db/schema/accounts";
import { telemetryEvents } from "@/db/schema/agents";
import { webhookDeliveries, webhooks } from "@/db/schema/alerts";
import { evaluationSteps, evaluations } from "@/db/schema/evaluations";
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

test("a job prunes the turns of evaluations that stopped long ago, and old messages that are settled", async () => {
  const keyId = (await testActor(t.db)).key.id;
  const started = { keyId, role: "admin", startedBy: "test", settings: {}, estimate: {}, spent: {} };
  for (const [id, status, days] of [
    [1, "cancelled", -31],
    [2, "cancelled", -29],
    [3, "queued", -31],
  ]) {
    await t.db.insert(evaluations).values({ ...started, id, status, heartbeatAt: inDays(days) });
    const step = { evaluationId: id, skill: "a/b", nameDigest: "", name: "", inputs: "", output: {} };
    await t.db.insert(evaluationSteps).values(["solve", "turn"].map((stage) => ({ ...step, stage })));
  }
  await t.db.insert(webhooks).values({ id: 1, url: "http://127.0.0.1", format: "json", secret: "", origin: "" });
  const message = (summary, days, nextAt = null) => ({
    webhookId: 1,
    messageId: "",
    event: "",
    body: "",
    summary,
    createdAt: inDays(days),
    nextAt,
  });
  await t.db
    .insert(webhookDeliveries)
    .values([message("old", -91), message("recent", -89), message("due", -91, inDays(0))]);
  await runScheduled("prune");
  const steps = (await t.db.select().from(evaluationSteps)).map((step) => `${step.evaluationId} ${step.stage}`);
  expect(steps.sort()).toEqual(["1 solve", "2 solve", "2 turn", "3 solve", "3 turn"]);
  expect(await t.db.select().from(webhookDeliveries)).toMatchObject([{ summary: "recent" }, { summary: "due" }]);
});
