import { expect, test, vi } from "vitest";
import { savedMatches } from "@/db/schema/gate";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { today } from "@/lib/common/days";
import { seededRandom } from "@/lib/common/random";
import { search } from "@/lib/search/relevance";
import { deploymentFor } from "../deployments/find-deployment";
import { changeSettings } from "../deployments/settings";
import { recordCalls } from "../query-log/record-calls";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { previewPolicy } from "./preview-policy";
import { searchAhead } from "./search-ahead";

vi.mock("@/lib/search/relevance", { spy: true });

const t = testDatabase();
const random = seededRandom(5);
const words = (count: number) => Array.from({ length: count }, () => `w${Math.floor(random() * 400)}x`).join(" ");
const entries = (names: string[]) =>
  names.map((name) => ({ ...catalogEntry(name, 0.6 + 0.4 * random()), description: words(10) }));
const store = (skills) => importSkills(t.db, SYSTEM, { catalog: { skills } }, { owner: "acme" });

/** In a process that has just started. */
async function firstPreview() {
  const db = Object.create(t.database.db);
  await currentSnapshot(db);
  vi.mocked(search).mockClear();
  const preview = await previewPolicy(db, SYSTEM, "default", { minQuality: 0.8 });
  return { preview, searches: vi.mocked(search).mock.calls.length };
}

test("saved results spare a restart all its searches and an import most, and change no figure", async () => {
  await store(entries(Array.from({ length: 600 }, (_, at) => `tool-${at}`)));
  const calls = Array.from({ length: 400 }, () => ({ query: words(3), candidates: null, outcome: "ok", day: today() }));
  await recordCalls(t.db, (await deploymentFor(t.db, SYSTEM)).id, calls);
  await searchAhead(t.db, {}, new AbortController().signal);
  const restarted = await firstPreview();
  await store(entries(["tool-7"]));
  const imported = await firstPreview();
  await t.db.delete(savedMatches);
  const afresh = await firstPreview();
  expect([restarted.searches, afresh.searches]).toEqual([0, 400]);
  expect(imported.searches).toBeLessThan(200);
  expect(imported.preview).toEqual(afresh.preview);
  expect(imported.preview.queries.lost).toBeGreaterThan(0);
  await changeSettings(t.db, SYSTEM, "default", { retentionDays: 0 });
  expect(await t.db.select().from(savedMatches)).toEqual([]);
});
