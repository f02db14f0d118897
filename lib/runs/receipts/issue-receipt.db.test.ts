import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { DAY_MS, today } from "@/lib/common/days";
import { aggregateScores } from "../aggregation/aggregate";
import { ingestRecords } from "../ingest";
import { issueReceipt, settle } from "./issue-receipt";
import { RUNS_PER_PAGE, readPages, runsOf } from "./run-pages";
import { verifyReceipt } from "./verify-receipt";

const t = testDatabase();
const START = (today() - 3) * DAY_MS;

/** In a receipt's order. Seven share each moment, so that pages end among equals. */
const runs = Array.from({ length: 2.5 * RUNS_PER_PAGE }, (_, n) => ({
  at: new Date(START + Math.floor(n / 7) * 150_001).toISOString(),
  success: n % 7 > 1,
  tokens: n % 7 === 6 ? null : n,
  rating: n % 3 === 0 ? 4 : null,
}));
const records = (some) => some.map(({ tokens, ...run }) => ({ ...run, skill: "a/b", totalTokens: tokens }));

test("a receipt of several pages lists each run once, in order, as plain JSON would", async () => {
  const admin = await testActor(t.db);
  await ingestRecords(t.db, admin, [...records(runs.toReversed()), { skill: "a/b", success: null }]);
  const json = await text(await issueReceipt(t.db, admin, "a/b", today()));
  const receipt = JSON.parse(json);
  expect(JSON.stringify(receipt.runs)).toBe(JSON.stringify(runs));
  expect(JSON.stringify(receipt)).toBe(json);
  expect(verifyReceipt(receipt).problems).toEqual([]);
  const empty = JSON.parse(await text(await issueReceipt(t.db, admin, "a/b", -719_528)));
  expect(empty).toMatchObject({ asOf: "0000-01-01", executionScore: null, runs: [] });
});

test("runs that arrive while the pages are read are in the receipt, as they are in its P90", async () => {
  const admin = await testActor(t.db);
  const late = [runs[3], runs[RUNS_PER_PAGE + 100], runs.at(-1)];
  await ingestRecords(t.db, admin, records(runs.filter((run) => !late.includes(run))));
  const pages = await readPages(t.db, 1, START, (today() + 1) * DAY_MS);
  await ingestRecords(t.db, admin, records(late));
  await aggregateScores(t.db);
  await settle(t.db, 1, today(), pages);
  expect(JSON.stringify(pages.flatMap(runsOf))).toBe(JSON.stringify(runs));
});
