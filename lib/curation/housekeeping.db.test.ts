import { beforeEach, expect, test } from "vitest";
import { skillVersions } from "@/db/schema/catalog";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { skillHistory } from "@/lib/leaderboard/skill-history";
import { ingestRecords } from "@/lib/runs/ingest";
import { daysAgo, leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { findSkill } from "@/lib/skills/find-skill";
import { ensureSkills, updateSkills } from "@/lib/skills/write-skills";
import { mergeSkills, remapName, renameSkill, retireSkill } from "./housekeeping";
import { doubtfulMeanings, unmatchedNames } from "./unmatched-names";

const t = testDatabase();
let curator: Awaited<ReturnType<typeof testActor>>;
beforeEach(async () => {
  curator = await testActor(t.db, "curator");
});

const sizes = async () =>
  Object.fromEntries((await leaderboard(t.db, curator)).skills.map((skill) => [skill.id, skill.executionSampleSize]));

async function imported(slug) {
  const { id } = (await ensureSkills(t.db, [slug])).get(slug);
  const ratings = { safety: 900, completeness: 900, executability: 900, maintainability: 900, costAwareness: 900 };
  const [version] = await t.db
    .insert(skillVersions)
    .values({ skillId: id, digest: slug, sequence: 1, description: "", hasFiles: true, ...ratings })
    .returning();
  await updateSkills(t.db, [{ id, latestVersionId: version.id, listed: true }]);
}

test("history and old ids follow a rename and a merge, and the same logs again add nothing", async () => {
  const logs = [...runsOf("a/old", 2, 2, { at: daysAgo(2) }), ...runsOf("a/twin", 3, 0), ...runsOf("plug:in", 1)];
  await ingestRecords(t.db, curator, logs);
  await renameSkill(t.db, curator, { from: "a/old", to: "b/New" });
  await expect(renameSkill(t.db, curator, { from: "a/twin", to: "a/old" })).rejects.toThrow("Merge the two");
  await mergeSkills(t.db, curator, { from: "plug/in", into: "a/twin" });
  await mergeSkills(t.db, curator, { from: "a/twin", into: "a/old" });
  expect(await ingestRecords(t.db, curator, logs)).toMatchObject({ duplicates: 6, rejected: [] });
  expect(await sizes()).toEqual({ "b/New": 6 });
  for (const name of ["a/old", "old", "twin", "plug:in"]) expect((await findSkill(t.db, name)).slug).toBe("b/New");
  expect((await skillHistory(t.db, curator, "a/twin", {})).days.map((day) => day.executionSampleSize)).toEqual([
    2, 2, 6,
  ]);
  await renameSkill(t.db, curator, { from: "b/new", to: "a/twin" });
  expect(await sizes()).toEqual({ "a/twin": 6 });
});

test("a retired skill leaves the list and keeps its history", async () => {
  await ingestRecords(t.db, curator, runsOf("a/b", 2));
  await retireSkill(t.db, curator, { skill: "a/b" });
  expect(await sizes()).toEqual({});
  expect((await skillHistory(t.db, curator, "a/b", {})).days).toHaveLength(1);
  await retireSkill(t.db, curator, { skill: "a/b", retired: false });
  expect(await sizes()).toEqual({ "a/b": 2 });
});

test("logged names get likely matches, and a remap moves one key's past and future runs", async () => {
  for (const slug of ["acme/ship", "rival/ship", "acme/pdf-tables"]) await imported(slug);
  await ingestRecords(t.db, curator, [...runsOf("ship", 3), ...runsOf("x/PDF_tabels", 2), ...runsOf("x/unrelated", 1)]);
  await sizes();
  expect((await unmatchedNames(t.db, curator)).names).toEqual([
    { id: "local/ship", runs: 3, matches: ["acme/ship", "rival/ship"] },
    { id: "x/PDF_tabels", runs: 2, matches: ["acme/pdf-tables"] },
    { id: "x/unrelated", runs: 1, matches: [] },
  ]);
  expect(await doubtfulMeanings(t.db, curator)).toMatchObject([
    { name: "ship", means: "local/ship", alternatives: ["acme/ship", "rival/ship"] },
  ]);
  await remapName(t.db, curator, { key: curator.key.id, name: "ship", into: "acme/ship" });
  await ingestRecords(t.db, curator, [{ skill: "ship", success: true }]);
  expect(await sizes()).toMatchObject({ "acme/ship": 4, "rival/ship": 0 });
  expect(await sizes()).not.toHaveProperty("local/ship");
});
