import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { auditQuerySchema, readAudit } from "@/lib/accounts/audit-trail";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { createKey } from "@/lib/accounts/keys/create-key";
import { listKeys } from "@/lib/accounts/keys/list-keys";
import { revokeKey, rotateKey } from "@/lib/accounts/keys/manage-keys";
import { addPerson } from "@/lib/accounts/people/add-person";
import { changePerson } from "@/lib/accounts/people/manage-people";
import { actorOfPerson } from "@/lib/accounts/person";
import { setPolicy } from "@/lib/accounts/policy";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { daysAgo, leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { evidenceFlags } from "./evidence-flags";
import { previewTrust } from "./preview-trust";
import { grantNamespaces, setKeyTrust } from "./trust";

const t = testDatabase();
let curator: Awaited<ReturnType<typeof testActor>>;
beforeEach(async () => {
  curator = await testActor(t.db, "curator");
});

const keyOf = async (maker, fields) => actorOfKey(t.db, (await createKey(t.db, maker, { name: "k", ...fields })).key);
const column = (board, name) => Object.fromEntries(board.skills.map((skill) => [skill.id, skill[name]]));
const person = async (role, owners = []) =>
  actorOfPerson(
    await addPerson(t.db, { name: role, email: `${role}@example.com`, password: "long enough" }, async () => ({
      role,
      owners,
      by: "test",
    })),
  );

test("5,000 five-star passes from an author move nothing until a curator trusts the key, and nothing after", async () => {
  await ingestRecords(t.db, curator, [
    ...runsOf("mine/skill", 20, 8, { totalTokens: 900 }),
    ...runsOf("theirs/skill", 20, 16, { totalTokens: 400 }),
  ]);
  const before = await leaderboard(t.db, curator);
  const author = await keyOf(curator, { role: "author", owner: "Mine" });
  await ingestRecords(t.db, author, [
    ...runsOf("mine/skill", 5000, 5000, { rating: 5, totalTokens: 10 }),
    ...runsOf("theirs/skill", 50, 0),
    ...runsOf("mine/new", 1),
  ]);
  expect(await leaderboard(t.db, curator)).toEqual(before);

  const preview = await previewTrust(t.db, curator, author.key.id);
  await setKeyTrust(t.db, curator, author.key.id, { trusted: true });
  const after = await leaderboard(t.db, curator);
  expect(column(after, "executionSampleSize")).toEqual({ "mine/skill": 5020, "theirs/skill": 20, "mine/new": 1 });
  expect([before.skills[0].id, after.skills[0].id]).toEqual(["theirs/skill", "mine/skill"]);
  expect(preview).toMatchObject({ runs: 5001, globalP90: { before: 900, after: 10 } });
  expect(Object.fromEntries(preview.skills.map((skill) => [skill.id, skill.after]))).toEqual(
    column(after, "executionScore"),
  );

  await setKeyTrust(t.db, curator, author.key.id, { trusted: false });
  expect(await leaderboard(t.db, curator)).toEqual(before);
});

test("runs that arrive while trust changes end up under the final trust", async () => {
  const reporter = await keyOf(curator, { role: "reporter" });
  const sending = Array.from({ length: 6 }, (_, day) =>
    ingestRecords(t.db, reporter, runsOf("a/b", 120, 120, { at: daysAgo(day) })),
  );
  await Promise.all([...sending, setKeyTrust(t.db, curator, reporter.key.id, { trusted: false })]);
  expect(await rows(t.db, sql`select trusted, count(*) from executions group by 1`)).toEqual([
    { trusted: false, count: 720 },
  ]);
  expect((await leaderboard(t.db, curator)).skills).toEqual([]);
});

test("a member's reporter key counts everywhere but in their own namespaces, as those change", async () => {
  const [admin, member] = [await testActor(t.db), await person("author", ["mine"])];
  await expect(keyOf(member, { role: "reporter" })).rejects.toMatchObject({ kind: "forbidden" });
  await expect(keyOf(member, { role: "author", owner: "theirs" })).rejects.toMatchObject({ kind: "forbidden" });
  await setPolicy(t.db, admin, { memberKeys: true });
  await ingestRecords(t.db, await keyOf(member, { role: "reporter" }), [
    ...runsOf("mine/a", 2),
    ...runsOf("theirs/b", 3),
  ]);
  expect(column(await leaderboard(t.db, admin), "executionSampleSize")).toEqual({ "theirs/b": 3 });
  await grantNamespaces(t.db, curator, { email: member.label, owners: "Theirs" });
  expect(column(await leaderboard(t.db, admin), "executionSampleSize")).toEqual({ "mine/a": 2 });
});

test("rotating keeps a key's id, revoking keeps its trust, and no secret is stored", async () => {
  const made = await createKey(t.db, curator, { name: "ci", role: "reporter" });
  await ingestRecords(t.db, await actorOfKey(t.db, made.key), runsOf("a/b", 2));
  const rotated = await rotateKey(t.db, curator, made.id);
  await expect(actorOfKey(t.db, made.key)).rejects.toThrow("not known");
  expect((await actorOfKey(t.db, rotated.key)).key.id).toBe(made.id);
  await revokeKey(t.db, curator, made.id);
  await expect(actorOfKey(t.db, rotated.key)).rejects.toThrow("revoked");
  expect((await leaderboard(t.db, curator)).skills[0].executionSampleSize).toBe(2);
  expect((await listKeys(t.db, curator))[0]).toMatchObject({ revoked: true, trusted: true, runs: 2 });
  expect(
    JSON.stringify(await rows(t.db, sql`select keys::text, audit_entries::text from keys, audit_entries`)),
  ).not.toContain(rotated.key);
  await expect(rotateKey(t.db, curator, (await testActor(t.db)).key.id)).rejects.toMatchObject({ kind: "forbidden" });
});

test("a demoted curator's curator keys stop working, and the last admin stays", async () => {
  const [admin, demoted] = [await person("admin"), await person("curator")];
  const [strong, reporter] = [
    await createKey(t.db, demoted, { name: "a", role: "curator" }),
    await createKey(t.db, demoted, { name: "b", role: "reporter" }),
  ];
  await changePerson(t.db, admin, { email: demoted.label, role: "author" });
  await expect(actorOfKey(t.db, strong.key)).rejects.toThrow("revoked");
  expect((await actorOfKey(t.db, reporter.key)).role).toBe("reporter");
  await expect(rotateKey(t.db, { ...demoted, role: "author" }, reporter.id)).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(changePerson(t.db, admin, { email: admin.label, disabled: true })).rejects.toThrow("last admin");
});

test("the audit trail says who, before and after, and cannot be changed", async () => {
  const reporter = await keyOf(curator, { role: "reporter" });
  await setKeyTrust(t.db, curator, reporter.key.id, { trusted: false });
  const { entries } = await readAudit(
    t.db,
    curator,
    auditQuerySchema.parse({ action: "key.trust", from: daysAgo(0).slice(0, 10) }),
  );
  expect(entries).toMatchObject([{ actor: curator.label, before: { trusted: true }, after: { trusted: false } }]);
  for (const change of [
    sql`delete from audit_entries`,
    sql`update audit_entries set actor = ''`,
    sql`truncate audit_entries`,
  ]) {
    await expect(t.db.execute(change)).rejects.toMatchObject({
      cause: { message: expect.stringContaining("append-only") },
    });
  }
});

test("a lone key, a burst and a dissenting reporter are flagged, and healthy evidence is not", async () => {
  const keys = [
    curator,
    await keyOf(curator, { role: "reporter" }),
    await keyOf(curator, { role: "reporter", name: "odd" }),
  ];
  const spread = (skill, passes) => runsOf(skill, 30, passes).map((run, day) => ({ ...run, at: daysAgo(day) }));
  for (const key of keys)
    await ingestRecords(t.db, key, [
      ...spread("a/healthy", 24),
      ...spread("a/disputed", key === keys[2] ? 30 : 12),
      ...spread("a/burst", 24),
    ]);
  await ingestRecords(t.db, curator, [...spread("a/lone", 20), ...runsOf("a/burst", 100, 80, { model: "m" })]);
  await leaderboard(t.db, curator);
  expect(await evidenceFlags(t.db, curator)).toMatchObject({
    oneKey: [{ skill: "a/lone" }],
    bursts: [{ skill: "a/burst", dayRuns: 103, keyId: curator.key.id }],
    dissent: [{ skill: "a/disputed", keyName: "odd", successRate: 1, othersSuccessRate: 0.4 }],
  });

  await ingestRecords(t.db, keys[1], spread("a/lone", 20));
  await ingestRecords(t.db, keys[2], spread("a/new", 20));
  await leaderboard(t.db, curator);
  expect(await evidenceFlags(t.db, curator)).toMatchObject({
    oneKey: [{ skill: "a/new", keyName: "odd" }],
    bursts: [{ skill: "a/burst" }],
    dissent: [{ skill: "a/disputed" }],
  });

  await aggregateScores(t.db, today() + 90);
  expect(await evidenceFlags(t.db, curator)).toEqual({ oneKey: [], bursts: [], dissent: [] });
});

test("a gap of exactly 30 points is flagged, and one of 29 is not, halfway through a rebuild too", async () => {
  const other = await keyOf(curator, { role: "reporter" });
  await ingestRecords(t.db, curator, [...runsOf("a/at", 100, 70), ...runsOf("a/under", 100, 69)]);
  await ingestRecords(t.db, other, [...runsOf("a/at", 100, 40), ...runsOf("a/under", 100, 40)]);
  await aggregateScores(t.db);
  await t.db.execute(sql`delete from score_window`);
  expect((await evidenceFlags(t.db, curator)).dissent).toMatchObject([{ skill: "a/at", successRate: 0.7 }]);
});
