import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { savePolicy } from "../deployments/save-policy";
import { retrieve } from "../retrieval/retrieve";
import { logRuns } from "../testing/sample";
import { previewList } from "./preview-list";
import { previewPolicy } from "./preview-policy";

const t = testDatabase();
const store = (skills) => importSkills(t.db, SYSTEM, { catalog: { skills } }, { owner: "acme" });
const candidates = (...names) => names.map((name) => ({ id: `acme/${name}`, relevance: 1 }));

test("the pages of a list follow the preview's first, and hold each row once", async () => {
  const names = Array.from({ length: 60 }, (_, at) => `tool-${at}`);
  await store(names.map((name) => catalogEntry(name, 0.7)));
  const reporter = await testActor(t.db, "reporter");
  for (const name of names.slice(20))
    await retrieve(t.db, reporter, { task: `use ${name}`, candidates: candidates(name) });
  for (const name of names.slice(50)) await logRuns(t.db, `acme/${name}`, 1, true);
  await aggregateScores(t.db);
  const change = { minQuality: 0.8 };
  const page = (list, query) =>
    previewList(t.db, SYSTEM, { name: "default", change, list, query: { q: "", offset: 0, ...query } });
  const preview = await previewPolicy(t.db, SYSTEM, "default", change, true);
  for (const [list, first, total] of [
    ["leaving", preview.leavingSkills, 60],
    ["lost", preview.queriesLost, 40],
  ]) {
    const later = [await page(list, { offset: 25, limit: 25 }), await page(list, { offset: 50, limit: 25 })];
    const all = await page(list, {});
    expect([first.length, later[0].total, new Set(all.rows.map((row) => row.id ?? row.query)).size]).toEqual([
      25,
      total,
      total,
    ]);
    expect([...first, ...later.flatMap(({ rows }) => rows)]).toEqual(all.rows);
    expect((await page(list, { q: "TOOL-59", limit: 25 })).total).toBe(1);
  }
  await savePolicy(t.db, SYSTEM, "default", change);
  expect((await page("held", { offset: 50, limit: 25 })).rows).toHaveLength(10);
  await expect(
    previewList(t.db, reporter, { name: "default", change, list: "held", query: { q: "", offset: 0 } }),
  ).rejects.toThrow("needs a curator");
});

test.each([
  [{ topK: 1 }, ["acme/neat"]],
  [{ rankBy: "results" }, ["acme/proven", "acme/neat"]],
])("a preview of %o lists the answers that Apply then changes", async (change, to) => {
  await store([catalogEntry("neat", 0.85), catalogEntry("proven", 0.8)]);
  await logRuns(t.db, "acme/neat", 10, false);
  await logRuns(t.db, "acme/proven", 10, true);
  await aggregateScores(t.db);
  const reporter = await testActor(t.db, "reporter");
  const ask = async (task, ...names) =>
    (await retrieve(t.db, reporter, { task, candidates: candidates(...names) })).skills.map(({ id }) => id);
  const from = await ask("both", "neat", "proven");
  await ask("one", "neat");
  expect((await previewPolicy(t.db, SYSTEM, "default", change)).answerChanges).toEqual([
    { query: "both", count: 1, from, to },
  ]);
  await savePolicy(t.db, SYSTEM, "default", change);
  expect(await ask("both", "neat", "proven")).toEqual(to);
});
