import type { Db } from "@/db/connection";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { ensureLocalKey } from "@/lib/accounts/local-keys";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry, importGood } from "@/lib/catalog/testing/catalog";
import { seedPeople } from "@/lib/demo/people";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTrials } from "@/lib/trials/intake/ingest-trials";

const SAMPLE_KEY = "sample-admin-key-0123456789abcdef";

/** Text that COPY must escape, and that looks like its end marker and its null. */
export const AWKWARD = 'Sample: tab\t, "quote", \\N, é 日本語 🙂\n\\.\r\nend';

export const sampleAdmin = (db: Db) => actorOfKey(db, SAMPLE_KEY);

/** A little of everything, with some runs that no aggregation has seen yet. */
export async function fillSample(db: Db) {
  await ensureLocalKey(db, "admin", { configured: SAMPLE_KEY, keep: async () => {} });
  const admin = await sampleAdmin(db);
  await seedPeople(db, admin);
  await importGood(
    db,
    { files: { "assets/bytes.bin": Uint8Array.from({ length: 256 }, (_, i) => i) } },
    { owner: "sample" },
  );
  await importSkills(db, admin, { catalog: { skills: [catalogEntry("listed")] } }, { owner: "sample" });
  const runs = Array.from({ length: 60 }, (_, i) => ({
    id: `sample-${i}`,
    skill: ["sample/invoice-summary", "sample/listed", "sample/logged"][i % 3],
    success: i % 7 !== 0,
    at: `2026-11-${10 + (i % 20)}T12:00:00.123Z`,
    totalTokens: 1000 + 137 * i,
    costUsd: 0.1 + i / 3,
    ...(i % 4 === 0 && { rating: 1 + (i % 5), reason: AWKWARD }),
  }));
  await ingestRecords(db, admin, runs.slice(0, 50));
  await aggregate(db);
  await ingestRecords(db, admin, runs.slice(50));
  const trials = [0, 1, 2, 3].flatMap((task) =>
    ["with_skill", "without_skill"].map((condition) => ({
      id: `${task}-${condition}`,
      task: `sample-${task}`,
      skills: ["sample/invoice-summary"],
      agent: "sample-agent",
      model: "sample-model",
      condition,
      goalCompletion: condition === "with_skill" ? 70 + 5 * task : 50,
    })),
  );
  await ingestTrials(db, admin, listOf(trials));
  await savePolicy(db, admin, "production", { minQuality: 0.75, topK: 2, reason: AWKWARD });
  return admin;
}
