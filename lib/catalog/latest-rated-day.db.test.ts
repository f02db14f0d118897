import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { parseDay } from "@/lib/common/days";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestBody } from "@/lib/runs/ingest";
import { importSkills } from "./importing/import-skills";
import { latestDayWithRatedRuns } from "./latest-rated-day";
import { catalogEntry } from "./testing/catalog";

const t = testDatabase();

test("passes over later runs of blocked and unrated skills", async () => {
  const admin = await testActor(t.db);
  await importSkills(t.db, admin, { catalog: [catalogEntry("rated", 0.8), catalogEntry("blocked", 0)] });
  expect(await latestDayWithRatedRuns(t.db)).toBeNull();
  const runs = ["rated", "blocked", "unrated"].map((skill, n) => ({ skill, success: true, at: `2024-03-0${n + 1}` }));
  await ingestBody(t.db, admin, [Buffer.from(JSON.stringify(runs))], {});
  await aggregate(t.db);
  expect(await latestDayWithRatedRuns(t.db)).toBe(parseDay("2024-03-01"));
});
