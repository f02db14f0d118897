import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { deleteTrials } from "@/lib/trials/intake/delete-trials";
import { send as report } from "@/lib/trials/testing/trials";
import { forgetDeletedTrials } from "./ledger/follow-changes";
import { uploadTrials } from "./testing/send";
import { withdrawUpload } from "./withdraw";

const t = testDatabase();
let [admin, curator]: Awaited<ReturnType<typeof testActor>>[] = [];
beforeEach(async () => {
  [admin, curator] = [await testActor(t.db), await testActor(t.db, "curator")];
});

const send = (content, query = {}, actor = admin) => uploadTrials(t.db, actor, content, query);
const trialCount = async () => (await rows(t.db, sql`select from trials`)).length;
const deltas = () =>
  rows(t.db, sql`select key, model, delta from skill_deltas join skills on id = skill_id order by 1, 2`);

function benchmark(indent = 0) {
  const runs = [0, 1, 2, 3].flatMap((id) =>
    ["with_skill", "without_skill"].map((configuration) => ({
      eval_id: id,
      configuration,
      result: { pass_rate: configuration === "with_skill" ? 0.75 : 0.5, tokens: 100 + id },
    })),
  );
  return JSON.stringify({ metadata: { skill_name: "tidy" }, runs }, null, indent);
}

test.each([
  [{ model: "m" }, 0, { key: "local/tidy", model: "m" }],
  [{ model: "m" }, 2, { key: "local/tidy", model: "m" }],
  [{ skill: "acme/tidy" }, 0, { key: "acme/tidy", model: "" }],
])("a benchmark sent again with %o is known, and may replace the first", async (labels, indent, headline) => {
  const first = await send(benchmark());
  const before = await deltas();
  expect(await send(benchmark(indent), labels)).toMatchObject({
    accepted: 0,
    duplicates: 8,
    overlaps: [{ id: first.upload, changed: 8 }],
  });
  expect(await deltas()).toEqual(before);
  const last = await send(benchmark(indent), { ...labels, replace: first.upload });
  expect(await trialCount()).toBe(8);
  expect(await deltas()).toContainEqual({ ...headline, delta: 25 });
  const { moves } = await withdrawUpload(t.db, admin, last.upload);
  expect(moves.deltas).toMatchObject([{ id: headline.key, before: { delta: 25 }, after: null }]);
  expect([await trialCount(), await deltas()]).toEqual([0, []]);
});

test("a mended table of trials from a second curator counts once, and stays when the first goes", async () => {
  const lines = [0, 1, 2].flatMap((n) => [`t${n},a/b,with_skill,0.9,x`, `t${n},a/b,without_skill,0.4,x`]);
  const mended = ["Task,Skill,Arm,Mark,Colour", ...lines].join("\n");
  const map = { Mark: "reward" };
  const first = await send(mended.replace(/0\.4,x$/, "40,x"), { map });
  expect(first).toMatchObject({
    accepted: 5,
    ignoredFields: ["Colour"],
    rejected: [{ line: 7 }],
    refusedCsv: expect.stringContaining("t2,a/b,without_skill,40"),
  });
  expect(await send(mended, { map }, curator)).toMatchObject({ accepted: 1, duplicates: 5 });
  await withdrawUpload(t.db, admin, first.upload);
  expect([await trialCount(), await deltas()]).toEqual([6, [{ key: "a/b", model: "", delta: 50 }]]);
});

test("a trial that was also reported live outlasts its upload", async () => {
  const trial = (id) => ({ id, task: "t", skills: ["a/b"], condition: "with_skill", reward: 1 });
  await report(t.db, admin, [trial("before")]);
  const { upload } = await send([{ ...trial("before"), model: "m" }, trial("after"), trial("alone")]);
  await report(t.db, admin, [trial("after")]);
  await withdrawUpload(t.db, admin, upload);
  expect(await rows(t.db, sql`select id, model from trials order by id`)).toEqual([
    { id: "after", model: null },
    { id: "before", model: null },
  ]);
});

test("trials that a curator deleted can be sent again by anyone", async () => {
  await send(benchmark());
  await deleteTrials(t.db, admin, { skill: "tidy" }, forgetDeletedTrials);
  expect(await send(benchmark(), {}, curator)).toMatchObject({ accepted: 8 });
});
