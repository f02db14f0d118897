import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { knownMigrations } from "@/db/migrate";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { formatDay, today } from "@/lib/common/days";
import { parse } from "@/lib/common/parse";
import { mergeSkills } from "@/lib/curation/housekeeping";
import { setKeyTrust } from "@/lib/curation/trust";
import { ingestRecords } from "@/lib/runs/ingest";
import { daysAgo, leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { usesByDay } from "@/lib/runs/usage";
import { hasOnlyUses } from "@/lib/runs/volume";
import { requireSkill } from "@/lib/skills/find-skill";
import { exportLeaderboard } from "./export-csv";
import { rankingQuerySchema } from "./schemas";

const t = testDatabase();

const noon = (days: number) => daysAgo(days).replace("T00", "T12");
const USES = [
  { id: "1", skill: "a/rare", success: null, at: noon(5) },
  { id: "2", skill: "z/busy", success: null, at: noon(3), machine: "m-1", invokedBy: "user", model: "small" },
  { id: "3", skill: "z/busy", success: null, at: daysAgo(1), machine: "m-1", invokedBy: "model" },
  { id: "4", skill: "z/busy", success: null, at: noon(1), machine: "m-2" },
  { id: "5", skill: "z/busy", success: null, at: noon(90), machine: "m-3" },
];

async function used(query = {}) {
  const { skills } = await leaderboard(t.db, SYSTEM, { sort: "usage", ...query });
  return skills.map(({ id, uses, machines, lastUsedAt }) => [id, uses, machines, lastUsedAt]);
}

const ALL = [
  ["z/busy", 3, 2, noon(1)],
  ["a/rare", 1, 0, noon(5)],
];

test("uses count without outcomes, within the window and the filters", async () => {
  await ingestRecords(t.db, await testActor(t.db, "reporter"), USES);
  expect(await used()).toEqual(ALL);
  expect(await hasOnlyUses(t.db, today())).toBe(true);
  expect(await used({ model: "small" })).toEqual([
    ["z/busy", 1, 1, noon(3)],
    ["a/rare", 0, 0, null],
  ]);
  expect((await used({ asOf: formatDay(today() - 2) }))[0]).toEqual(["z/busy", 2, 2, noon(3)]);
  expect(await usesByDay(t.db, (await requireSkill(t.db, "z/busy")).id, today(), {})).toEqual([
    { day: formatDay(today() - 3), uses: 1, byUser: 1, byModel: 0 },
    { day: formatDay(today() - 1), uses: 2, byUser: 0, byModel: 1 },
  ]);
  const csv = await new Response(
    await exportLeaderboard(t.db, SYSTEM, parse(rankingQuerySchema, { sort: "usage" })),
  ).text();
  const [head, first] = csv.split(/\r?\n/);
  expect(head).toMatch(/,uses,machines,lastUsedAt$/);
  expect(first).toContain(`,3,2,${noon(1)}`);
});

test("a late outcome adds no use, and the order follows new runs, merges and trust", async () => {
  const [reporter, other] = [await testActor(t.db, "reporter"), await testActor(t.db, "reporter")];
  await ingestRecords(t.db, reporter, USES);
  await used();
  await ingestRecords(t.db, reporter, [{ ...USES[3], success: true }]);
  expect(await used()).toEqual(ALL);
  expect(await hasOnlyUses(t.db, today())).toBe(false);

  await ingestRecords(t.db, other, runsOf("a/rare", 3, 0, { success: null, machine: "m-1" }));
  expect((await used())[0]).toEqual(["a/rare", 4, 1, daysAgo(0)]);
  await setKeyTrust(t.db, SYSTEM, other.key.id, { trusted: false });
  expect(await used()).toEqual(ALL);
  await mergeSkills(t.db, SYSTEM, { from: "z/busy", into: "a/rare" });
  expect(await used()).toEqual([["a/rare", 4, 2, noon(1)]]);
});

test("runs that were stored, and still queued, at the upgrade count once", async () => {
  await ingestRecords(t.db, await testActor(t.db, "reporter"), USES);
  for (const { id, changes } of await rows(t.db, sql`select id, changes from pending_changes`)) {
    const older = JSON.stringify(JSON.parse(changes).map((change) => change.slice(0, 13)));
    await t.db.execute(sql`update pending_changes set changes = ${older} where id = ${id}`);
  }
  const backfill = knownMigrations()
    .flat()
    .filter((statement) => /INSERT INTO daily_(uses|unknown)/.test(statement));
  for (const statement of backfill) await t.db.execute(sql.raw(statement));
  expect(await used()).toEqual(ALL);
  expect(await hasOnlyUses(t.db, today())).toBe(true);
});
