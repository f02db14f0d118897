import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { parse } from "@/lib/common/parse";
import { seededRandom } from "@/lib/common/random";
import { mergeSkills, retireSkill } from "@/lib/curation/housekeeping";
import { toTree } from "@/lib/quality/testing/good-skill";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { runsOf } from "@/lib/runs/testing/runs";
import { listOverlaps, viewOverlaps } from "./list-overlaps";
import { refreshOverlaps } from "./refresh";
import { overlapQuerySchema } from "./schemas";
import { madeUpBody, withATenthChanged } from "./testing/edits";

const t = testDatabase();
const random = seededRandom(5);
const BODY = madeUpBody(random);

function add(name: string, description: string, body = madeUpBody(random), more = "") {
  const text = `---\nname: ${name}\ndescription: ${description}\n${more}---\n${body}\n`;
  return importSkills(t.db, SYSTEM, { tree: toTree({ [`${name}/SKILL.md`]: text }) }, { owner: "acme" });
}

const query = (given = {}) => parse(overlapQuerySchema, given);

async function pairs() {
  await refreshOverlaps(t.db);
  return (await listOverlaps(t.db, SYSTEM, query())).pairs.map(({ skills, kind }) => `${skills.join(" ")} ${kind}`);
}

async function addAll() {
  await add("original", "Plan a database migration with no downtime.", BODY);
  await add("renamed", "Something else altogether, about gardens.", withATenthChanged(BODY, random));
  await add("tables", "Extract tables from PDF files into CSV.");
  await add("grabber", "Extracts a table from a scanned PDF file.");
  await add("by-hand", "Extract tables from PDF files into CSV.", undefined, "disable-model-invocation: true\n");
}
const [COPY, TRIGGER] = ["acme/original acme/renamed copy", "acme/grabber acme/tables trigger"];

test("each pair comes with its shared text and use, the closest first", async () => {
  await addAll();
  expect(await listOverlaps(t.db, SYSTEM, query())).toEqual({ total: 0, pending: 5, pairs: [] });
  expect(await pairs()).toEqual([COPY, TRIGGER]);
  await ingestRecords(t.db, await testActor(t.db, "reporter"), runsOf("acme/renamed", 2));
  await aggregate(t.db);
  const view = await viewOverlaps(t.db, SYSTEM, query());
  expect(view).toMatchObject({ total: 2, pending: 0, counts: { copy: 1, trigger: 1 } });
  const [copy, trigger] = view.pairs;
  expect(copy.skills).toMatchObject([
    { id: "acme/renamed", uses: 2 },
    { id: "acme/original", uses: 0 },
  ]);
  expect([copy.shared, ...copy.own].map((lines) => lines.length)).toEqual([36, 4, 4]);
  expect(trigger.shared).toEqual(expect.arrayContaining(["Extract", "tables", "PDF"]));
  expect((await listOverlaps(t.db, SYSTEM, query({ kind: "trigger" }))).pairs).toMatchObject([{ kind: "trigger" }]);
  expect(await listOverlaps(t.db, SYSTEM, query({ offset: 2 }))).toMatchObject({ total: 2, pairs: [] });
});

test("pairs follow a retirement, its undoing, a new version and a merge", async () => {
  await addAll();
  await pairs();
  await retireSkill(t.db, SYSTEM, { skill: "acme/renamed" });
  expect((await listOverlaps(t.db, SYSTEM, query())).total).toBe(1);
  expect(await pairs()).toEqual([TRIGGER]);
  await retireSkill(t.db, SYSTEM, { skill: "acme/renamed", retired: false });
  expect(await pairs()).toEqual([COPY, TRIGGER]);
  await add("grabber", "Water the plants on the balcony.");
  expect(await listOverlaps(t.db, SYSTEM, query())).toMatchObject({ total: 1, pending: 1 });
  expect(await pairs()).toEqual([COPY]);
  await mergeSkills(t.db, SYSTEM, { from: "acme/renamed", into: "acme/original" });
  expect(await pairs()).toEqual([]);
});

test("a refresh that was stopped is finished by the next", async () => {
  await addAll();
  let checks = 0;
  const stopsAfterSketching = {
    throwIfAborted() {
      if (++checks === 2) throw new Error("stopped");
    },
  };
  await expect(refreshOverlaps(t.db, stopsAfterSketching)).rejects.toThrow("stopped");
  expect((await listOverlaps(t.db, SYSTEM, query())).pending).toBe(5);
  expect(await pairs()).toEqual([COPY, TRIGGER]);
});
