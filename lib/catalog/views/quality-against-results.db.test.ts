import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestBody } from "@/lib/runs/ingest";
import { importSkills } from "../importing/import-skills";
import { catalogEntry } from "../testing/catalog";
import { qualityAgainstResults } from "./quality-against-results";

const t = testDatabase();

test("correlates settled skills only, and flags those that rate well and keep failing", async () => {
  const admin = await testActor(t.db);
  const skills: [name: string, rating: number, passes: number, runs: number][] = [
    ["a", 0.3, 1, 10],
    ["b", 0.4, 2, 10],
    ["c", 0.5, 4, 10],
    ["d", 0.6, 3, 10],
    ["stale", 0.7, 5, 10],
    ["new", 0.9, 0, 9],
    ["blocked", 0, 9, 10],
  ];
  await importSkills(t.db, admin, { catalog: skills.map(([name, rating]) => catalogEntry(name, rating)) });
  const runs = skills.flatMap(([skill, , passes, length]) =>
    Array.from({ length }, (_, n) => ({ skill, success: n < passes })),
  );
  await ingestBody(t.db, admin, [Buffer.from(JSON.stringify(runs))], {});
  await aggregate(t.db);
  const { results, settled, correlation } = await qualityAgainstResults(t.db, admin, today());
  expect([results.length, settled]).toEqual([6, 5]);
  expect(results.filter(({ stale }) => stale)).toMatchObject([{ slug: "local/stale", score: 50 }]);
  // Ranks 1 2 3 4 5 against 1 2 4 3 5.
  expect(correlation?.r).toBeCloseTo(0.9);
  expect(correlation?.interval[0]).toBeCloseTo(0.086);
});
