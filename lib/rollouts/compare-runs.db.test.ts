import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { visitor } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { daysAgo, runsOf } from "@/lib/runs/testing/runs";
import { requireSkill } from "@/lib/skills/find-skill";
import { compareRuns } from "./compare-runs";
import { SKILL, teamOf } from "./testing/team";

const t = testDatabase();

const compare = async (query = {}, actor = visitor(true)) =>
  compareRuns(t.db, actor, await requireSkill(t.db, SKILL), query);

test("versions that only runs name are compared, with what else differed", async () => {
  await ingestRecords(t.db, await testActor(t.db, "reporter"), [
    ...runsOf(SKILL, 200, 120, { version: "1.0", model: "small", at: daysAgo(9), rating: 3, totalTokens: 1000 }),
    ...runsOf(SKILL, 100, 90, {
      version: "1.1 'b'",
      model: "large",
      rating: 4,
      totalTokens: 900,
      inheritedTokens: 100,
    }),
    ...runsOf(SKILL, 5, 0, { version: "1.1 'b'", success: null, totalTokens: 99_000 }),
  ]);
  await ingestRecords(t.db, await testActor(t.db, "author"), runsOf(SKILL, 500, 0, { version: "1.1 'b'" }));
  await aggregate(t.db);
  const comparison = await compare();
  expect(comparison).toMatchObject({
    version: "1.1 'b'",
    against: "1.0",
    difference: 30,
    verdict: "better",
    randomised: false,
    rating: { version: 4, against: 3, difference: 1 },
    tokens: { version: 800, against: 1000, difference: -200 },
    counts: { version: { runs: 100, passes: 90, uses: 105 } },
    periods: { against: { from: daysAgo(9).slice(0, 10) } },
    otherDifferences: [
      { factor: "model", value: "large", version: 1, against: 0 },
      { factor: "model", value: "small", version: 0, against: 1 },
    ],
  });
  const [low, high] = comparison.interval;
  expect(await compare({ version: "1.0", against: "1.1 'b'" })).toMatchObject({
    verdict: "worse",
    interval: [-high, -low],
  });
  await expect(compare({ version: "2.0" })).rejects.toThrow("has no version");
  await expect(compare({ version: "1.0", against: "1.0" })).rejects.toThrow("two different versions");
  await expect(compare({ runs: "assigned" })).rejects.toThrow("No rollout");
});

test("a rollout's versions are compared on the runs that it assigned, either way round", async () => {
  const team = await teamOf(t.db);
  await expect(compare()).rejects.toThrow("does not have two versions");
  await ingestRecords(t.db, team.reporter, runsOf(SKILL, 50, 50, { version: team.digests.one, at: daysAgo(3) }));
  await team.publish("two");
  await team.work({ one: 1, two: 4 });
  const [{ interval, counts }] = await team.rollouts();
  expect(await compare()).toMatchObject({ randomised: true, difference: 75, interval, rollout: null });
  const reversed = { version: team.digests.one.slice(0, 8), against: team.digests.two };
  expect(await compare(reversed, team.curator)).toMatchObject({ difference: -75, rollout: { state: "promoted" } });
  expect(await compare({ runs: "all" })).toMatchObject({
    randomised: false,
    counts: { against: { runs: counts.against.runs + 50 } },
  });
});
