import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { skillVersions } from "@/db/schema/catalog";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { requireSkill } from "@/lib/skills/find-skill";
import { ensureSkills, updateSkills } from "@/lib/skills/write-skills";
import { exportTasks, exportTrials } from "../export-data-set";
import { listOf } from "../intake/file-evidence";
import { ingestTasks } from "../intake/ingest-tasks";
import { removePrice, setPrice } from "../prices";
import { setDomain } from "../set-domain";
import { evaluation, send } from "../testing/trials";
import { listDeltas } from "./list-deltas";
import { modelReport } from "./model-report";
import { skillEvaluation } from "./skill-evaluation";

const t = testDatabase();

async function importVersion(digest, sequence, description = "Cleans a PDF or a spreadsheet.") {
  const [{ id }] = (await ensureSkills(t.db, ["acme/tidy"])).values();
  const version = { skillId: id, digest, sequence, description, hasFiles: true };
  const [row] = await t.db.insert(skillVersions).values(version).returning();
  await updateSkills(t.db, [{ id, latestVersionId: row.id, listed: true }]);
}

async function exported(actor) {
  let text = "";
  for await (const page of await exportTrials(t.db, actor, {})) text += page;
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("cost comes from the trial, else from the price table, else is unknown", async () => {
  const admin = await testActor(t.db);
  const usage = { inputTokens: 1_000_000, outputTokens: 100_000 };
  await send(t.db, admin, [
    ...evaluation(90, { ...usage, costUsd: 9 }),
    ...evaluation(88, { ...usage, model: "small" }, "s"),
  ]);
  const comparison = async () => (await modelReport(t.db, admin)).comparisons[0];
  expect((await comparison()).recommended).toMatchObject({ model: "m", costUsd: 9 });
  await setPrice(t.db, admin, { model: "m", inputUsd: 0, outputUsd: 0 });
  await setPrice(t.db, admin, { model: "small", inputUsd: 2, outputUsd: 10 });
  expect((await comparison()).recommended).toMatchObject({ model: "small", costUsd: 3 });
  await removePrice(t.db, admin, { model: "small" });
  expect((await comparison()).contenders.map((each) => each.costUsd)).toEqual([9, null]);
});

test("a trial's domain is its own, else a curator's for its skill, else the suggested one", async () => {
  const admin = await testActor(t.db);
  await importVersion("a".repeat(64), 1);
  await send(t.db, admin, [...evaluation(90), ...evaluation(90, { domain: "Own", model: "other" }, "o")]);
  const domains = async () =>
    (await listDeltas(t.db, admin, { groupBy: "domain" })).groups.map((group) => group.domain);
  expect(await domains()).toEqual(["Media & documents", "Own"]);
  await setDomain(t.db, admin, "acme/tidy", { domain: "Finance" });
  expect(await domains()).toEqual(["Finance", "Own"]);
});

test("trials belong to the version that was newest, and versions can be compared", async () => {
  const admin = await testActor(t.db);
  const [first, second] = ["a".repeat(64), "b".repeat(64)];
  await importVersion(first, 1);
  await send(t.db, admin, evaluation(50));
  await importVersion(second, 2);
  await send(t.db, admin, evaluation(90, {}, "v2"));
  expect(await send(t.db, admin, evaluation(50))).toMatchObject({ duplicates: 6 });
  expect(await send(t.db, admin, await exported(admin))).toMatchObject({ duplicates: 12 });
  const seen = await skillEvaluation(t.db, admin, await requireSkill(t.db, "acme/tidy"), {
    version: second,
    against: first,
  });
  expect(seen.figures.delta).toBe(40);
  expect(seen.byVersion.map(({ version, delta }) => [version, delta])).toEqual([
    [second, 50],
    [first, 10],
  ]);
  expect((await listDeltas(t.db, admin, { groupBy: "model", version: "aaaaaaa" })).groups[0].delta).toBe(10);
});

test("self-reported success is flagged where the judge disagrees", async () => {
  const admin = await testActor(t.db);
  await send(t.db, admin, evaluation(50));
  await ingestRecords(
    t.db,
    admin,
    Array.from({ length: 20 }, () => ({ skill: "acme/tidy", success: true })),
  );
  await aggregate(t.db);
  const { selfReport } = await skillEvaluation(t.db, admin, await requireSkill(t.db, "acme/tidy"));
  expect(selfReport).toMatchObject({ reported: 100, judged: 50, agreement: "overstated" });
});

test("an export keeps apart two keys' trials of one id, and leaves out an untrusted key's", async () => {
  const [admin, reporter, author] = [
    await testActor(t.db),
    await testActor(t.db, "reporter"),
    await testActor(t.db, "author"),
  ];
  for (const actor of [admin, reporter, author]) await send(t.db, actor, evaluation(90));
  expect(new Set((await exported(admin)).map((trial) => trial.id)).size).toBe(12);
});

test("a task is replaced by its own key, and not by an untrusted one", async () => {
  const [admin, author] = [await testActor(t.db), await testActor(t.db, "author")];
  const store = (actor, prompt) => ingestTasks(t.db, actor, listOf([{ task: "0", skills: ["acme/tidy"], prompt }]));
  expect([await store(admin, "One"), await store(admin, "One"), await store(admin, "Two")]).toMatchObject([
    { accepted: 1 },
    { duplicates: 1 },
    { updated: 1 },
  ]);
  await store(author, "Three");
  expect(await json(await exportTasks(t.db, admin, {}))).toEqual({ task: "0", skills: ["acme/tidy"], prompt: "Two" });
});
