import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { keys } from "@/db/schema/accounts";
import { executions } from "@/db/schema/runs";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { ingestRecords } from "@/lib/runs/ingest";
import { leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { lockAttribution } from "@/lib/skills/attribution";
import { RUNS_PER_STEP, retrustJob, startRetrusting } from "./retrust-runs";
import { setKeyTrust } from "./trust";

const t = testDatabase();
const RUNS = 2 * RUNS_PER_STEP + 1;

/** A key whose untrusting was stopped after its first step. */
async function halfUntrusted() {
  const [admin, reporter] = [await testActor(t.db), await testActor(t.db, "reporter")];
  await ingestRecords(t.db, reporter, runsOf("a/b", RUNS));
  await t.db.transaction(async (tx) => {
    await lockAttribution(tx);
    await tx.update(keys).set({ trusted: false }).where(eq(keys.id, reporter.key.id));
    await startRetrusting(tx, [reporter.key.id]);
  });
  expect(await t.db.$count(executions, eq(executions.trusted, false))).toBe(RUNS_PER_STEP);
  return { admin, reporter };
}
const sizes = async (admin) => (await leaderboard(t.db, admin)).skills.map((skill) => skill.executionSampleSize);

test("a job finishes a change of trust that was cut short, with runs coming in meanwhile", async () => {
  const { admin, reporter } = await halfUntrusted();
  await Promise.all([
    retrustJob.run(t.db, {}, new AbortController().signal),
    ingestRecords(t.db, reporter, runsOf("a/b", 5, 5, { model: "late" })),
    ingestRecords(t.db, admin, runsOf("c/d", 3)),
  ]);
  expect(await sizes(admin)).toEqual([3]);
});

test.each([
  [false, []],
  [true, [RUNS]],
])("asking for trust to be %s halfway is carried out in full", async (trusted, due) => {
  const { admin, reporter } = await halfUntrusted();
  await setKeyTrust(t.db, admin, reporter.key.id, { trusted });
  expect(await sizes(admin)).toEqual(due);
});
