import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM, visitor } from "@/lib/accounts/actor";
import { auditQuerySchema, readAudit } from "@/lib/accounts/audit-trail";
import { revokeKey } from "@/lib/accounts/keys/manage-keys";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { syncCollection } from "@/lib/catalog/importing/sync-collection";
import { rerateVersion } from "@/lib/catalog/review/rerate-version";
import { reviewFinding } from "@/lib/catalog/review/review-finding";
import { reviewVersions } from "@/lib/catalog/review/review-versions";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { versionArchive } from "@/lib/catalog/version-archive";
import { waitingVersions } from "@/lib/catalog/views/review-queue";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { approveForFeed } from "@/lib/gate/feed/review-feed";
import { servedSkill } from "@/lib/gate/retrieval/served-skill";
import { readReport } from "@/lib/quality/ratings/reports";
import { ingestRecords } from "@/lib/runs/ingest";
import { leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { requireSkill } from "@/lib/skills/find-skill";
import { evaluation, send, storedDeltas } from "@/lib/trials/testing/trials";
import { mergeSkills, remapName, renameSkill, retireSkill } from "./housekeeping";
import { issueKey } from "./issue-key";
import { servedInstead, stopSkill } from "./stopped-skills";

const t = testDatabase();
const skill = "acme/invoice-summary";
const reason = "Read it.";

async function upload(extra: string) {
  await importGood(t.db, { extra }, {}, await testActor(t.db, "author", { owners: ["acme"] }));
  return (await versions(t.db))[0].id;
}
const review = (id: number, decision) => reviewVersions(t.db, SYSTEM, { versionIds: [id], decision, reason });
const zero = (id: number) => rerateVersion(t.db, SYSTEM, id, { ratings: { safety: 0 }, reason });
const served = (deployment = "default") =>
  servedSkill(t.db, SYSTEM, { skill, deployment }).then(
    ({ versionId }) => versionId,
    () => null,
  );
const listed = async () => (await leaderboard(t.db, SYSTEM)).skills.map(({ id }) => id);
const waiting = async () => (await waitingVersions(t.db, SYSTEM)).rows.map(({ id }) => id);

test("files imported under an id that was merged away never replace the survivor's", async () => {
  const kept = await upload("Kept.");
  await importGood(t.db, { name: "twin" });
  await renameSkill(t.db, SYSTEM, { from: "acme/twin", to: "acme/renamed" });
  await mergeSkills(t.db, SYSTEM, { from: "acme/renamed", into: skill });
  expect(await importGood(t.db, { name: "twin" })).toMatchObject({ imported: 0, unchanged: 1, rejected: [] });
  expect((await importGood(t.db, { name: "twin", extra: "New." })).rejected).toMatchObject([
    { message: expect.stringContaining(`merged it into ${skill}`) },
  ]);
  expect(await served()).toBe(kept);
});

test("a skill merged into one with no files still takes its own imports", async () => {
  await upload("One.");
  await ingestRecords(t.db, SYSTEM, runsOf("acme/logged", 1));
  await mergeSkills(t.db, SYSTEM, { from: skill, into: "acme/logged" });
  expect(await importGood(t.db, { extra: "Two." })).toMatchObject({ imported: 1, skills: ["acme/logged"] });
});

test.each(["now", "before the reason was stored"])(
  "an import undoes a sync's retirement made %s, and no curator's",
  async (when) => {
    for (const name of ["invoice-summary", "gone"]) await importGood(t.db, { name }, { collection: "one" });
    await retireSkill(t.db, SYSTEM, { skill });
    await syncCollection(t.db, SYSTEM, { collection: "one", keep: [skill] });
    if (when !== "now") {
      await t.db.execute(sql`update skills set retired_by_curator = false`);
      const steps = readFileSync("db/migrations/0003_lasting_decisions.sql", "utf8").split("--> statement-breakpoint");
      await t.db.execute(sql.raw(steps.find((step) => step.includes("SET retired_by_curator"))));
    }
    expect(await importGood(t.db)).toMatchObject({
      unchanged: 1,
      warnings: [{ message: expect.stringContaining("stays retired") }],
    });
    await upload("Changed.");
    await importGood(t.db, { name: "gone" });
    expect([await listed(), await served()]).toEqual([["acme/gone"], null]);
    const { entries } = await readAudit(t.db, SYSTEM, auditQuerySchema.parse({ action: "skill.restore" }));
    expect(entries).toMatchObject([{ subject: "acme/gone" }]);
  },
);

test("taking an approval back makes that version wait again, and those that it had cleared", async () => {
  await review(await upload("One."), "block");
  const second = await upload("Two.");
  await review(second, "approve");
  const third = await upload("Three.");
  expect(await served()).toBe(third);
  await review(second, "clear");
  expect([await served(), await waiting()]).toEqual([null, [third]]);
});

test("an earlier version sent over a curator's zero waits unlisted, and its approval ends the wait", async () => {
  const first = await upload("One.");
  await zero(await upload("Two."));
  await upload("One.");
  expect([await listed(), await waiting(), await served()]).toEqual([[], [first], null]);
  await review(first, "approve");
  expect([await listed(), await served()]).toEqual([[skill], first]);
  expect(await upload("Three.")).toBe(await served());
});

test("an author's catalog entries hide no zero, and mended files lift the evaluator's", async () => {
  await upload("Run `rm -rf ~`.");
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  for (const description of ["Harmless.", "Quite harmless."]) {
    await importSkills(t.db, author, { catalog: { skills: [{ name: skill, description }] } });
    expect([await listed(), (await waiting()).length]).toEqual([[], 1]);
  }
  expect([await upload("Mended."), await listed()]).toEqual([await served(), [skill]]);
});

test("sending a version again that an exception blocks does not free the one after it", async () => {
  await upload("One.");
  await addException(t.db, SYSTEM, "default", { action: "block", skill, reason });
  await upload("Two.");
  await upload("One.");
  expect(await served()).toBeNull();
});

test("only the versions that were shown are approved", async () => {
  const [first, shown] = [await upload("One."), await upload("Two.")];
  await upload("One.");
  await expect(approveForFeed(t.db, SYSTEM, "default", { versionIds: [shown] })).rejects.toThrow("list has changed");
  await expect(approveForFeed(t.db, SYSTEM, "default", {})).rejects.toThrow("give either");
  expect(await approveForFeed(t.db, SYSTEM, "default", { versionIds: [first] })).toEqual({ approved: 1 });
});

test.each([
  [2, 2],
  [25, 21],
])("a dangerous command in %i places blocks until all %i findings are waived", async (places, count) => {
  const id = await upload(Array(places).fill("Run `rm -rf ~`.").join("\n\n"));
  const { findings } = await readReport(t.db, id);
  const dangers = findings.filter(({ dimension }) => dimension === "safety");
  expect(dangers).toHaveLength(count);
  for (const { fingerprint } of dangers) {
    expect(await served()).toBeNull();
    await reviewFinding(t.db, SYSTEM, id, { fingerprint, action: "waive", reason });
  }
  expect(await served()).toBe(id);
});

test("stopping the newest version names the one served instead; a block of all outlasts uploads and renames", async () => {
  await savePolicy(t.db, SYSTEM, "team", {});
  const [first, second] = [await upload("One."), await upload("Two.")];
  expect(await servedInstead(t.db, SYSTEM, [second])).toEqual([]);
  await review(second, "block");
  expect(await servedInstead(t.db, SYSTEM, [second])).toMatchObject([
    { deployment: "default", versionId: first },
    { deployment: "team", versionId: first },
  ]);
  await stopSkill(t.db, SYSTEM, { skill, reason });
  const third = await upload("Three.");
  await review(third, "approve");
  await renameSkill(t.db, SYSTEM, { from: skill, to: "acme/fresh-start" });
  await addException(t.db, SYSTEM, "team", {
    action: "admit",
    skill,
    version: (await versions(t.db))[2].digest,
    reason,
  });
  expect([await served(), await served("team")]).toEqual([null, null]);
  await expect(addException(t.db, SYSTEM, "team", { action: "admit", skill, version: "all", reason })).rejects.toThrow(
    "Only a block",
  );
  await savePolicy(t.db, SYSTEM, "team", { exceptions: [] });
  expect([await served(), await served("team")]).toEqual([null, third]);
});

test("a remap takes the trials that used the name, and the emptied address until another key needs it", async () => {
  for (const owner of ["acme", "rival"]) await importGood(t.db, { name: "tidy" }, { owner });
  const key = await testActor(t.db, "reporter");
  const trials = evaluation(70, { skills: ["tidy"] });
  await send(t.db, key, [...trials, ...evaluation(50, { model: "by-id" }, "id")]);
  await ingestRecords(t.db, key, runsOf("tidy", 2));
  const remap = (into: string) => remapName(t.db, SYSTEM, { key: key.key.id, name: "tidy", into });
  await remap("acme/tidy");
  expect((await storedDeltas(t.db)).m.delta).toBe(30);
  expect((await requireSkill(t.db, "local/tidy")).slug).toBe("acme/tidy");
  await remap("rival/tidy");
  expect(Object.keys(await storedDeltas(t.db)).sort()).toEqual(["", "by-id"]);
  expect((await storedDeltas(t.db, "rival/tidy"))[""].delta).toBe(30);
  expect((await requireSkill(t.db, "local/tidy")).slug).toBe("rival/tidy");
  expect(await send(t.db, key, trials)).toMatchObject({ duplicates: 6 });
  await ingestRecords(t.db, await testActor(t.db, "reporter"), runsOf("tidy", 1));
  expect((await requireSkill(t.db, "local/tidy")).slug).toBe("local/tidy");
});

test("a dry run warns of results that would vanish, and changes nothing", async () => {
  const author = await testActor(t.db, "author", { owners: ["acme"], trusted: true });
  await ingestRecords(t.db, author, [...runsOf("acme/tidy", 3), ...runsOf("acme/old", 1)]);
  await send(t.db, author, evaluation(70));
  await retireSkill(t.db, SYSTEM, { skill: "acme/old" });
  const tried = { from: "acme/tidy", dryRun: true };
  expect((await renameSkill(t.db, SYSTEM, { ...tried, to: "acme/neat" })).warnings).toEqual([]);
  expect((await renameSkill(t.db, SYSTEM, { ...tried, to: "else/tidy" })).warnings).toEqual([
    expect.stringContaining("3 runs and 6 trials of acme/tidy stop counting"),
  ]);
  expect((await mergeSkills(t.db, SYSTEM, { ...tried, into: "acme/old" })).warnings).toEqual([
    expect.stringContaining("acme/old is retired"),
  ]);
  expect(await listed()).toEqual(["acme/tidy"]);
});

test.each(["block", "zero"])(
  "an approved version sent again over a curator's %s waits for a new approval",
  async (stop) => {
    const first = await upload("One.");
    await review(first, "approve");
    const second = await upload("Two.");
    await (stop === "zero" ? zero(second) : review(second, "block"));
    await upload("One.");
    expect([await waiting(), await served()]).toEqual([[first], null]);
    expect((await readAudit(t.db, SYSTEM, auditQuerySchema.parse({ action: "version.clear" }))).total).toBe(1);
    await review(first, "approve");
    await upload("One.");
    expect([await waiting(), await listed(), await served()]).toEqual([[], [skill], first]);
  },
);

test("what is blocked or unapproved says so, and strangers get no zip of it", async () => {
  const marks = async () => (await leaderboard(t.db, SYSTEM)).skills.map((one) => one.review);
  await importGood(t.db, {}, { provenance: "agent" });
  const [{ id }] = await versions(t.db);
  await expect(versionArchive(t.db, visitor(true), id)).rejects.toThrow("waits for approval");
  expect(await marks()).toEqual(["waiting"]);
  await review(id, "approve");
  expect([(await versionArchive(t.db, visitor(true), id)).name, await marks()]).toEqual([
    expect.stringMatching(/zip$/),
    [null],
  ]);
  await review(id, "block");
  expect(await marks()).toEqual(["blocked"]);
  for (const imported of [1, 0])
    expect(await importGood(t.db, { extra: "Run `rm -rf ~`." })).toMatchObject({ imported, blocked: [skill] });
});

test("the audit trail finds a skill by any id that it has had, and a key by its name", async () => {
  const found = async (subject: string) => (await readAudit(t.db, SYSTEM, auditQuerySchema.parse({ subject }))).entries;
  const version = await upload("One.");
  await renameSkill(t.db, SYSTEM, { from: skill, to: "acme/totals" });
  await review(version, "approve");
  for (const id of [skill, "Acme/Totals"])
    expect((await found(id)).map(({ action }) => action)).toEqual(["version.approve", "skill.rename", "skill.import"]);
  const { id } = await issueKey(t.db, SYSTEM, { name: "Night build", role: "reporter" });
  await revokeKey(t.db, SYSTEM, id);
  expect((await found("night")).map(({ action, keyName }) => `${action} ${keyName}`)).toEqual([
    "key.revoke Night build",
    "key.create Night build",
  ]);
});
