import { eq, sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { keys } from "@/db/schema/accounts";
import { executions } from "@/db/schema/runs";
import { testDatabase } from "@/db/testing/database";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { remapName } from "@/lib/curation/housekeeping";
import { setKeyTrust } from "@/lib/curation/trust";
import { ingestRecords } from "./ingest";
import { lockKeyRuns } from "./store-runs";
import { leaderboard } from "./testing/runs";

const t = testDatabase();
const send = async ({ secret }, run) =>
  ingestRecords(t.db, await actorOfKey(t.db, secret), [{ skill: "a/b", success: true, ...run }]);

/** Two keys, and a skill that is listed already. */
async function reporters() {
  const both = [await testActor(t.db, "reporter"), await testActor(t.db, "reporter")];
  for (const _ of ["lists it", "remembers it"]) await send(both[0], { id: "open", success: null });
  return both;
}

test("concurrent runs share a commit, and each is answered as if they had come in turn", async () => {
  const [one, other] = await reporters();
  const began = vi.spyOn(t.db, "transaction");
  const replies = await Promise.all([
    send(one, { id: "open", totalTokens: 7 }),
    send(one, { id: "new", success: null }),
    send(one, { id: "new", success: false }),
    send(one, { id: "new", success: false }),
    send(one, { id: "new", success: true }),
    send(other, { id: "new" }),
    ...Array.from({ length: 30 }, () => send(other, {})),
  ]);
  expect(began.mock.calls.length).toBeLessThan(3);
  began.mockRestore();
  const counts = replies.map((reply) =>
    [reply.accepted, reply.updated, reply.duplicates, reply.rejected.length].join(""),
  );
  expect(counts).toEqual(["0100", "1000", "0100", "0010", "0001", ...Array(31).fill("1000")]);
  expect((await leaderboard(t.db, one)).skills).toMatchObject([
    { executionSampleSize: 33, successRate: 32 / 33, avgTokens: 7 },
  ]);
});

test("a run that the database refuses fails alone", async () => {
  const [one, other] = await reporters();
  await t.db.execute(sql`alter table executions add constraint refused check (id <> 'bad')`);
  const replies = await Promise.allSettled([send(one, { id: "bad" }), send(other, { id: "good" })]);
  await t.db.execute(sql`alter table executions drop constraint refused`);
  expect(replies).toMatchObject([{ status: "rejected" }, { value: { accepted: 1 } }]);
});

test("a key that is looked up beside others is its own, and stops with its revocation", async () => {
  const [one, other] = await reporters();
  await t.db.update(keys).set({ revokedAt: new Date() }).where(eq(keys.id, one.key.id));
  const found = await Promise.allSettled([one.secret, other.secret, "wrong"].map((key) => actorOfKey(t.db, key)));
  expect(found).toMatchObject([
    { reason: { message: "This key has been revoked." } },
    { value: { key: { id: other.key.id } } },
    { reason: { message: "This key is not known here." } },
  ]);
});

test("a change of trust or of a name's meaning applies to a run that was resolved before it", async () => {
  const [[one, other], admin] = [await reporters(), await testActor(t.db)];
  await send(one, { skill: "c/d" });
  for (const id of ["1", "2"]) await send(other, { id, skill: "b" });
  await remapName(t.db, admin, { key: other.key.id, name: "b", into: "c/d" });
  await send(other, { id: "3", skill: "b" });
  expect((await leaderboard(t.db, admin)).skills[0]).toMatchObject({ id: "c/d", executionSampleSize: 4 });

  const before = await actorOfKey(t.db, other.secret);
  await setKeyTrust(t.db, admin, other.key.id, { trusted: false });
  await ingestRecords(t.db, before, [{ id: "late", skill: "c/d", success: true }]);
  expect(await t.db.select().from(executions).where(eq(executions.id, "late"))).toMatchObject([{ trusted: false }]);
});

test.runIf(process.env.SKILLGAUGE_TEST_DRIVER === "postgres")("a busy key keeps no other waiting", async () => {
  const [one, other] = await reporters();
  const { waiting } = await t.db.transaction(async (tx) => {
    await lockKeyRuns(tx, one.key.id, "exclusive");
    const waiting = send(one, { id: "waits" });
    expect(await send(other, {})).toMatchObject({ accepted: 1 });
    expect(await tx.select().from(executions).where(eq(executions.id, "waits"))).toEqual([]);
    return { waiting };
  });
  expect(await waiting).toMatchObject({ accepted: 1 });
});
