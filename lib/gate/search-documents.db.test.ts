import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { importGood } from "@/lib/catalog/testing/catalog";
import { searchJobs } from "@/lib/search/jobs";
import { retrieve } from "./retrieval/retrieve";
import { importSample, TASKS } from "./testing/sample";

const t = testDatabase();
const stored = () => rows(t.db, sql`select * from search_documents order by skill_id`);

test.each([
  ["missing", sql`delete from search_documents`],
  ["outdated", sql`update search_documents set analyzer = 0, terms = ''`],
])("with %s documents, search gives the same answer and writes nothing; the job stores them", async (_, spoil) => {
  await importSample(t.db);
  const imported = await stored();
  expect(imported).toHaveLength(4);
  const answer = await retrieve(t.db, SYSTEM, { task: TASKS.good });
  expect(answer.skills).toMatchObject([{ id: "acme/pdf-tables" }]);

  await t.db.execute(spoil);
  const spoiled = await stored();
  const restarted = Object.create(t.db);
  expect(await retrieve(restarted, SYSTEM, { task: TASKS.good })).toEqual(answer);
  expect(await stored()).toEqual(spoiled);

  for (const job of searchJobs) await job.run(t.db, {}, new AbortController().signal);
  expect(await stored()).toEqual(imported);
});

test("a version that no model may choose is not retrieved", async () => {
  const found = async () =>
    (await retrieve(t.db, SYSTEM, { task: "monthly invoice summary" })).skills.map(({ id }) => id);
  await importGood(t.db, { head: "disable-model-invocation: false" });
  expect(await found()).toEqual(["acme/invoice-summary"]);
  await importGood(t.db, { head: "disable-model-invocation: true" });
  expect(await found()).toEqual([]);
});
