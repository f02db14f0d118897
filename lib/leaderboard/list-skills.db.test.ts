import { json } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { skillVersions } from "@/db/schema/catalog";
import { skillDeltas } from "@/db/schema/trials";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { ingestRecords } from "@/lib/runs/ingest";
import { issueReceipt } from "@/lib/runs/receipts/issue-receipt";
import { verifyReceipt } from "@/lib/runs/receipts/verify-receipt";
import { daysAgo, leaderboard, runsOf } from "@/lib/runs/testing/runs";
import { requireSkill } from "@/lib/skills/find-skill";
import { updateSkills } from "@/lib/skills/write-skills";

const t = testDatabase({ keep: true });
let admin: Awaited<ReturnType<typeof testActor>>;

async function rate(slug, rating, safety = rating, deltas = {}) {
  const { id } = await requireSkill(t.db, slug);
  const ratings = {
    safety,
    completeness: rating,
    executability: rating,
    maintainability: rating,
    costAwareness: rating,
  };
  const [version] = await t.db
    .insert(skillVersions)
    .values({ skillId: id, digest: slug, sequence: 1, description: slug, hasFiles: false, ...ratings })
    .returning();
  for (const [model, delta] of Object.entries(deltas))
    await t.db.insert(skillDeltas).values({ skillId: id, model, delta, verdict: "helps", tasks: 3, joint: false });
  await updateSkills(t.db, [{ id, latestVersionId: version.id }]);
}

beforeAll(async () => {
  admin = await testActor(t.db);
  await ingestRecords(t.db, admin, [
    ...runsOf("a/lucky", 1, 1, { rating: 5, model: "m" }),
    ...runsOf("a/proven", 1000, 940),
    ...runsOf("a/tie_b", 10, 5),
    ...runsOf("A/tie-a", 10, 5, { model: "m" }),
    ...runsOf("a/tie-larger", 20, 10),
    ...runsOf("a/old", 12, 12, { at: daysAgo(90), totalTokens: 40 }),
    ...runsOf("a/unsafe", 10, 10),
  ]);
  await leaderboard(t.db, admin);
  await rate("a/old", 900, 900, { "": -4, m: 9 });
  await rate("a/tie_b", 600, 600, { "": 5, m: 1 });
  await rate("a/unsafe", 1000, 0);
});

const order = async (query) => (await leaderboard(t.db, admin, query)).skills.map((skill) => skill.name).join(" ");

test.each([
  [{ sort: "results" }, "lucky proven tie-larger tie-a tie_b old"],
  [{ sort: "confidence" }, "proven tie-larger tie-a tie_b lucky old"],
  [{ sort: "default" }, "old tie_b proven tie-larger tie-a lucky"],
  [{ sort: "quality" }, "old tie_b proven tie-larger tie-a lucky"],
  [{ sort: "delta" }, "tie_b old proven tie-larger tie-a lucky"],
  [{ sort: "delta", model: "m" }, "old tie_b tie-a lucky proven tie-larger"],
  [{ blocked: "true", minRuns: 10, limit: 2 }, "unsafe proven"],
  [{ offset: 4 }, "tie_b old"],
  [{ asOf: daysAgo(1).slice(0, 10), minRuns: 1 }, "old"],
  [{ q: "lucky" }, "lucky"],
])("%j", async (query, expected) => expect(await order(query)).toBe(expected));

test("a receipt verifies, with runs still pending too, and no altered one does", async () => {
  await ingestRecords(
    t.db,
    admin,
    [10, 20, 30].map((totalTokens) => ({ skill: "b/fresh", success: true, totalTokens, rating: 4, reason: "private" })),
  );
  const receipt = await json(await issueReceipt(t.db, admin, "b/fresh", today()));
  expect(receipt).toMatchObject({ executionScore: 79, globalP90: 30, tokenCounts: { below: 2, at: 1, above: 0 } });
  expect(JSON.stringify(receipt)).not.toContain("private");
  expect(verifyReceipt(receipt).valid).toBe(true);
  const alterations = [
    (copy) => copy.executionScore++,
    (copy) => copy.runs.pop(),
    (copy) => Object.assign(copy, { skill: "b/other" }),
    (copy) => {
      Object.assign(copy, { globalP90: 30_000, tokenCounts: { below: 8, at: 1, above: 1 } });
      copy.executionScore = verifyReceipt(copy).executionScore;
    },
    (copy) => copy.totals.passes--,
    (copy) => copy.globalP90++ && copy.tokenCounts.above++,
    (copy) => Object.assign(copy.runs[0], { at: daysAgo(1) }),
    (copy) => Object.assign(copy.runs[0], { rating: 9 }),
    (copy) => Object.assign(copy, { asOf: daysAgo(2).slice(0, 10) }),
    (copy) => Object.assign(copy, { digest: "sha256:0" }),
  ];
  for (const alter of alterations) {
    const copy = structuredClone(receipt);
    alter(copy);
    expect(verifyReceipt(copy).valid, String(alter)).toBe(false);
  }
});
