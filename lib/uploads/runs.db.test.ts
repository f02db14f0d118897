import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { readAudit } from "@/lib/accounts/audit-trail";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { setKeyTrust } from "@/lib/curation/trust";
import { toCsv } from "@/lib/decoding/write-csv";
import { ingestRecords } from "@/lib/runs/ingest";
import { rateRun } from "@/lib/runs/rate-run";
import { daysAgo, leaderboard } from "@/lib/runs/testing/runs";
import { addPart } from "./add-rows";
import { listUploads } from "./list-uploads";
import { refusedRows } from "./refused-rows";
import { sampleSizes, uploadRuns } from "./testing/send";
import { withdrawUpload } from "./withdraw";
import { withdrawPeriod } from "./withdraw-period";

const t = testDatabase();
let [admin, curator]: Awaited<ReturnType<typeof testActor>>[] = [];
beforeEach(async () => {
  [admin, curator] = [await testActor(t.db), await testActor(t.db, "curator")];
});

const send = (content, query = {}, actor = admin) => uploadRuns(t.db, actor, content, query);
const undo = (upload, actor = admin) => withdrawUpload(t.db, actor, upload);
const sizes = () => sampleSizes(t.db, admin);
const stored = (columns) => rows(t.db, sql.raw(`select ${columns} from executions order by id`));
const table = (header, count, row) => [header, ...Array.from({ length: count }, (_, n) => row(n))].join("\n");
const day = (age) => daysAgo(age).slice(0, 10);

const SOUND = table("skill,success,tokens,rating", 8, (n) => `a/b,yes,${700 + n},3`);
const [FAULTY, MENDED] = [`${SOUND}\na/b,noo,9,2\na/b,no,8,7`, `${SOUND}\na/b,no,9,2\na/b,no,8,5`];

test("a look tells what a file would do, and stores nothing", async () => {
  const look = await send(`skill,success,at,colour\na/b,yes,${day(1)},red\na/b,no,${day(200)},\na/c,,,\na/b,eh,,`, {
    look: true,
  });
  expect(look).toMatchObject({
    upload: null,
    accepted: 3,
    counting: 1,
    ignoredFields: ["colour"],
    newSkills: ["a/b", "a/c"],
    dates: { first: day(200), last: day(1), undated: 1 },
    rejected: [{ line: 5, field: "success" }],
    moves: { scores: [{ id: "a/b", before: null, after: 75, runsAfter: 1 }] },
  });
  for (const name of ["executions", "skills", "uploads", "upload_rows", "pending_changes"])
    expect(await rows(t.db, sql.raw(`select from ${name}`)), name).toHaveLength(0);
});

test.each([
  ["its refused rows are mended", MENDED, 10],
  ["its refused rows are deleted", SOUND, 8],
  ["it is sorted", [MENDED.split("\n")[0], ...MENDED.split("\n").slice(1).reverse()].join("\n"), 10],
  [
    "it gains ids",
    MENDED.split("\n")
      .map((line, n) => `${n || "id"},${line}`)
      .join("\n"),
    10,
  ],
  [
    "it gains dates",
    MENDED.split("\n")
      .map((line, n) => `${n ? day(n) : "at"},${line}`)
      .join("\n"),
    10,
  ],
])("a file with no ids counts once when %s, and it comes again from anyone", async (_, again, count) => {
  const first = await send(FAULTY);
  expect((await send(again, {}, curator)).overlaps).toMatchObject([{ id: first.upload, rows: 8 }]);
  expect(await sizes()).toEqual({ "a/b": count });
  expect(await undo(first.upload)).toMatchObject({ removed: 0, kept: 8 });
  expect(await sizes()).toEqual({ "a/b": count });
});

test("a replacement settles the earlier tries, is audited, and leaves nothing once withdrawn", async () => {
  const first = await send(FAULTY);
  await send(MENDED);
  const last = await send(MENDED, { replace: first.upload });
  expect(last).toMatchObject({ accepted: 10, overlaps: [] });
  expect((await listUploads(t.db, admin)).uploads.map(({ state }) => state)).toEqual([
    "complete",
    "replaced",
    "replaced",
  ]);
  await expect(send("skill,success\na/b,eh", { replace: last.upload })).rejects.toThrow("stays as it is");
  const look = await withdrawUpload(t.db, admin, last.upload, { look: true });
  expect(await sizes()).toEqual({ "a/b": 10 });
  expect(await undo(last.upload)).toEqual(look);
  expect(await sizes()).toEqual({});
  await expect(undo(last.upload)).rejects.toThrow("already been withdrawn");
  const { entries } = await readAudit(t.db, admin, { action: "upload", limit: 10, offset: 0 });
  expect(entries.map(({ action }) => action)).toEqual(["upload.withdraw", "upload.replace", "upload.replace"]);
  await ingestRecords(t.db, admin, [{ skill: "a/b", success: true }]);
  expect(await sizes()).toEqual({ "a/b": 1 });
});

test("rows that say only pass or fail are not the same by chance", async () => {
  const outcomes = (...list) => `skill,success\n${list.map((outcome) => `a/b,${outcome}`).join("\n")}`;
  await send(outcomes(1, 1, 1, 0, 1), { name: "monday.csv" });
  expect(await send(outcomes(1, 0, 1, 1, 1), { name: "tuesday.csv" })).toMatchObject({ accepted: 5, overlaps: [] });
  await send(outcomes(0, 0, "eh"));
  expect(await send(outcomes(0, 0, 1))).toMatchObject({ accepted: 1, duplicates: 2 });
});

test.each([
  ["with ids", "id,skill,success,at", (n) => `r${n},a/b,yes,0${n + 2}/01/2024`],
  ["without ids", "skill,success,at", (n) => `a/b,yes,0${n + 2}/01/2024`],
])("a file %s read in the other date order conflicts, and can replace the first reading", async (_, header, row) => {
  const file = table(header, 4, row);
  const wrong = await send(file, { dateOrder: "dmy" });
  expect(await send(file, { dateOrder: "mdy" })).toMatchObject({
    accepted: 0,
    duplicates: 0,
    overlaps: [{ id: wrong.upload, conflicts: 4 }],
  });
  expect(await send(file, { dateOrder: "mdy", replace: wrong.upload })).toMatchObject({ accepted: 4 });
  expect((await stored("extract(day from at)::int as day")).map((run) => run.day)).toEqual([1, 1, 1, 1]);
});

test("a sheet that numbers its rows from 1 again conflicts, and is added once when asked", async () => {
  const week = (age) => table("id,skill,success,at", 3, (n) => `${n},a/b,yes,${day(age)}`);
  const first = await send(week(9));
  const second = await send(week(2));
  expect(second).toMatchObject({ duplicates: 0, overlaps: [{ id: first.upload, conflicts: 3 }] });
  expect(second.rejected[0].message).toContain(day(9));
  expect(await send(week(2), { add: true })).toMatchObject({ accepted: 3 });
  for (const actor of [admin, curator])
    expect(await send(week(2), {}, actor)).toMatchObject({ duplicates: 3, rejected: [] });
  expect(await sizes()).toEqual({ "a/b": 6 });
  await undo(first.upload);
  expect(await sizes()).toEqual({ "a/b": 3 });
});

test("withdrawing undoes what an upload filled in, and keeps what live reports said", async () => {
  const run = (id, fields = {}) => ({ id, skill: "a/b", success: true, at: daysAgo(1), ...fields });
  await ingestRecords(t.db, admin, [run("1", { success: null })]);
  const { upload } = await send([run("1", { totalTokens: 5 }), run("2", { totalTokens: 6 }), run("3")]);
  await ingestRecords(t.db, admin, [run("2", { model: "m" })]);
  for (const execution of ["2", "3"]) await rateRun(t.db, admin, { execution, rating: 2 });
  expect(await undo(upload)).toMatchObject({ removed: 1, kept: 2 });
  expect(await stored("id, success, total_tokens, model, rating")).toEqual([
    { id: "1", success: null, total_tokens: null, model: null, rating: null },
    { id: "2", success: true, total_tokens: null, model: "m", rating: 2 },
  ]);
  expect(await rows(t.db, sql`select from live_claims`)).toHaveLength(0);
});

test("an author learns nothing of others' uploads, and a file counts once whatever becomes of trust", async () => {
  const [owner, stranger] = [
    await testActor(t.db, "author", { owners: ["a"] }),
    await testActor(t.db, "author", { owners: ["z"] }),
  ];
  await send(SOUND, {}, owner);
  const { upload } = await send(SOUND, {}, curator);
  expect(await sizes()).toEqual({ "a/b": 8 });
  expect(await send(SOUND, {}, stranger)).toMatchObject({ accepted: 8, counting: 0, overlaps: [] });
  expect(await listUploads(t.db, stranger)).toMatchObject({ total: 1 });
  await expect(undo(upload, stranger)).rejects.toMatchObject({ kind: "not_found" });
  await expect(send(MENDED, { replace: upload }, stranger)).rejects.toMatchObject({ kind: "not_found" });
  expect((await send(SOUND, { look: true }, owner)).overlaps.map(({ name }) => name)).toEqual(["unnamed", null]);
  for (const [actor, trusted] of [
    [owner, true],
    [curator, false],
    [curator, true],
    [owner, false],
  ]) {
    await setKeyTrust(t.db, admin, actor.key.id, { trusted });
    expect(await sizes()).toEqual({ "a/b": 8 });
  }
});

test("two people who send one file at once store it once", async () => {
  const replies = await Promise.all([admin, curator].map((actor) => send(SOUND, {}, actor)));
  expect(replies.map(({ accepted }) => accepted).sort()).toEqual([0, 8]);
});

test("an upload that was cut off is partial, and sending it again finishes it", async () => {
  const file = { kind: "runs" as const, name: "big.csv", digest: "d", reading: { format: "csv", columns: [] } };
  const all = [0, 1, 2, 3].map((index) => ({
    index,
    record: { id: `r${index}`, skill: "a/b", success: index === 1 ? "eh" : true },
  }));
  const states = async () => (await listUploads(t.db, admin)).uploads.map(({ state, accepted }) => [state, accepted]);
  await addPart(t.db, admin, { file, token: "first", rows: all.slice(0, 2), last: false });
  expect(await states()).toEqual([["partial", 1]]);
  const again = { file, token: "second", rows: all, last: true };
  expect(await addPart(t.db, admin, again)).toMatchObject({ accepted: 2, duplicates: 1, rejected: [{ index: 1 }] });
  await addPart(t.db, admin, again);
  expect(await states()).toEqual([["complete", 3]]);
});

test("a column's field is remembered for its sender, and refused rows come back ready to mend", async () => {
  const file = (n) => `Tool,Fine,Note\na/b${n},yes,x\na/b${n},perhaps,=1+1`;
  const first = await send(file(1), { map: { Tool: "skill", Fine: "success" } });
  const pages = [];
  for await (const page of await refusedRows(t.db, admin, first.upload)) pages.push(...page);
  expect(toCsv(pages)).toBe(first.refusedCsv);
  expect(first.refusedCsv).toMatch(/^Tool,Fine,Note,Refused at,.*\r\na\/b1,perhaps,'=1\+1,line 3,"success: /);
  expect(await send(file(2), { look: true })).toMatchObject({ accepted: 1 });
  expect(await send(file(2))).toMatchObject({ accepted: 1 });
  expect(await send(file(3), { look: true }, curator)).toMatchObject({ accepted: 0 });
});

test("runs that came in no upload are withdrawn by key and period", async () => {
  const runs = [1, 2, 3].map((age) => ({ id: `r${age}`, skill: "a/b", success: age > 1, at: daysAgo(age) }));
  for (const actor of [admin, curator]) await ingestRecords(t.db, actor, runs);
  await send([{ ...runs[0], id: "uploaded" }]);
  const period = { key: admin.key.id, from: today() - 2, to: today() - 1 };
  await expect(withdrawPeriod(t.db, await testActor(t.db, "reporter"), period)).rejects.toMatchObject({
    kind: "forbidden",
  });
  const { moves, ...counts } = await withdrawPeriod(t.db, curator, period);
  expect(counts).toEqual({ removed: 2, kept: 1 });
  expect((await leaderboard(t.db, admin)).skills).toMatchObject([
    { executionSampleSize: 5, executionScore: moves.scores[0].after },
  ]);
});
