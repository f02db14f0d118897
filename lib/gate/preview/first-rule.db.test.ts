import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { skillVersions } from "@/db/schema/catalog";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { sha256 } from "@/lib/common/digest";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { ensureSkills, updateSkills } from "@/lib/skills/write-skills";
import { savePolicy } from "../deployments/save-policy";
import { attachScan } from "../feed/scans";
import { feedIndex } from "../feed/serve-feed";
import { retrieve } from "../retrieval/retrieve";
import { logRuns } from "../testing/sample";
import { previewPolicy } from "./preview-policy";

const t = testDatabase();

/** Two owners share each install name, so that names can change hands. */
const IDS = ["a/one", "b/one", "a/two", "b/Two", "a/three"];
const CLEAN_SCAN = { runs: [{ tool: { driver: { name: "scanner" } }, results: [] }] };

const often = (usual, ...rare) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 4 }, { arbitrary: fc.constantFrom(...rare), weight: 1 });
const version = fc.record({
  safety: often(900, 0, 300, null),
  rest: fc.constantFrom(200, 500, 700, 1000),
  review: fc.constantFrom("approved", "approved", "approved", null, null, "blocked"),
  awaitingCurator: often(false, true),
  hasFiles: often(true, false),
  scanned: fc.boolean(),
});
const skill = fc.record({
  provenance: often("team", "agent"),
  versions: fc.array(version, { minLength: 1, maxLength: 3 }),
});
const change = fc.record(
  {
    minQuality: fc.constantFrom(0, 0.4, 0.6, 0.8, 0.9),
    floors: often({}, { safety: 0.5 }, { completeness: 0.6 }),
    minExecutionScore: often(null, 50),
    requireCleanScan: often(false, true),
    rankBy: fc.constantFrom("quality", "results"),
    feed: fc.constantFrom("approved", "admitted"),
    exceptions: fc.array(fc.tuple(fc.constantFrom("admit", "block", "all"), fc.nat()), { maxLength: 2 }),
  },
  { requiredKeys: [] },
);

let catalogs = 0;

/** Under owners of its own, with every earlier catalog retired. */
async function store(catalog) {
  await t.db.execute(sql`update skills set retired_at = now(), revision = (select value + 1 from revisions where topic = 'skills')
                         where retired_at is null`);
  const prefix = `c${catalogs++}`;
  const stored = [];
  for (const [at, { provenance, versions }] of catalog.entries()) {
    const slug = prefix + IDS[at];
    const [{ id }] = (await ensureSkills(t.db, [slug])).values();
    const rows = versions.map(({ safety, rest, review, scanned: _, ...flags }, sequence) => ({
      ...{ skillId: id, digest: sha256(slug + sequence), sequence, description: slug, ...flags },
      ...{ safety, completeness: rest, executability: rest, maintainability: rest, costAwareness: rest },
      blocked: review === "blocked",
      approvedAt: review === "approved" ? new Date(rest) : null,
    }));
    const inserted = await t.db.insert(skillVersions).values(rows).returning();
    await updateSkills(t.db, [{ id, provenance, listed: true, latestVersionId: inserted.at(-1).id }]);
    for (const [sequence, { digest, safety }] of rows.entries()) {
      if (versions[sequence].scanned) await attachScan(t.db, SYSTEM, { skill: slug, version: digest }, CLEAN_SCAN);
      stored.push({ skill: slug, version: digest, admissible: safety > 0 });
    }
  }
  await logRuns(t.db, stored[0].skill, 10, false);
  await aggregateScores(t.db);
  return stored;
}

function bound({ exceptions, ...settings }, stored) {
  const named = exceptions?.map(([kind, at]) => {
    const { skill, version, admissible } = stored[at % stored.length];
    const action = kind === "admit" && admissible ? "admit" : "block";
    return { action, skill, version: kind === "all" ? "all" : version, reason: "Because" };
  });
  return { ...settings, exceptions: named };
}

/** What agents and the installer really get, as name → skill@version. */
async function observe(stored) {
  const candidates = [...new Set(stored.map(({ skill }) => skill))].map((id) => ({ id, relevance: 1 }));
  const { skills } = await retrieve(t.db, SYSTEM, { task: "anything", topK: 100, candidates });
  return {
    retrieved: new Map(skills.map((one) => [one.id, label(one)])),
    feed: new Map((await feedIndex(t.db, SYSTEM, "default")).skills.map((one) => [one.name, label(one)])),
  };
}

const label = (served) => served && `${served.id}@${served.version}`;
const listed = (changes) => changes.map(({ name, from, to }) => [name, label(from), label(to)]).sort();
const differences = (before, after) =>
  [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => [name, before.get(name) ?? null, after.get(name) ?? null])
    .filter(([, from, to]) => from !== to)
    .sort();

test("after Apply, retrieval and the feed differ from before by exactly what the preview listed", async () => {
  const met = new Set();
  const property = fc.asyncProperty(
    fc.array(skill, { minLength: IDS.length, maxLength: IDS.length }),
    fc.array(change, { minLength: 6, maxLength: 6 }),
    async (catalog, changes) => {
      const stored = await store(catalog);
      await savePolicy(t.db, SYSTEM, "default", { ...DEFAULT_POLICY, topK: 100 });
      let before = await observe(stored);
      for (const wanted of changes.map((one) => bound(one, stored))) {
        const preview = await previewPolicy(t.db, SYSTEM, "default", wanted);
        await savePolicy(t.db, SYSTEM, "default", wanted);
        const after = await observe(stored);
        const moved = differences(before.retrieved, after.retrieved);
        expect(preview.leaving.toSorted()).toEqual(moved.filter(([, , to]) => !to).map(([id]) => id));
        expect(preview.entering.toSorted()).toEqual(moved.filter(([, from]) => !from).map(([id]) => id));
        expect(listed(preview.versionChanges)).toEqual(moved.filter(([, from, to]) => from && to));
        expect(listed(preview.feedChanges)).toEqual(differences(before.feed, after.feed));
        expect(preview.admitted).toBe(after.retrieved.size);
        for (const [kind, count] of Object.entries(preview.counts)) if (count > 0) met.add(kind);
        before = after;
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 15 });
  expect([...met].sort()).toEqual(["entering", "handedOver", "leaving", "replaced", "unapproved", "versions"]);
}, 120_000);
