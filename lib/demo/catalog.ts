import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { reviewFinding } from "@/lib/catalog/review/review-finding";
import { ownerOf } from "@/lib/common/skill-id";
import type { Provenance } from "@/lib/core/quality/quality";
import { readReport } from "@/lib/quality/ratings/reports";
import { requireSkill } from "@/lib/skills/find-skill";
import { sampleFolder } from "./sample-folders";
import { SAMPLE_SKILLS, type SampleSkill } from "./sample-skills";

const PROVENANCE_OF: Record<string, Provenance> = {
  "sample-agent": "agent",
  "sample-community": "community",
  "sample-docs": "vendor",
};
const REVISED = ["sample-docs/pdf-tables", "sample-data/sql-explain", "sample-web/code-review"];

export async function importSamples(db: Db, admin: Actor, samples: SampleSkill[]): Promise<void> {
  for (const owner of new Set(samples.map(({ slug }) => ownerOf(slug)))) {
    const files = samples
      .filter(({ slug }) => ownerOf(slug) === owner)
      .flatMap((sample) => Object.entries(sampleFolder(sample)));
    const entries = files.map(([path, text]) => ({ path, size: text.length, read: async () => Buffer.from(text) }));
    await importSkills(db, admin, { tree: { entries, skipped: [] } }, { provenance: PROVENANCE_OF[owner] ?? "team" });
  }
}

export async function seedCatalog(db: Db, admin: Actor): Promise<void> {
  const drafts = SAMPLE_SKILLS.filter(({ slug }) => REVISED.includes(slug)).map((sample) => ({
    ...sample,
    craft: 0.65,
  }));
  await importSamples(db, admin, drafts);
  await importSamples(db, admin, SAMPLE_SKILLS);

  const { latestVersionId } = await requireSkill(db, "sample-data/forecast-baseline");
  const finding = (await readReport(db, latestVersionId ?? 0))?.findings.find(({ rule }) => rule === "remote-script");
  const dispute = {
    fingerprint: finding?.fingerprint ?? "",
    action: "dispute",
    reason: "Sample dispute: the installer is our own, and pinned.",
  } as const;
  await reviewFinding(db, admin, latestVersionId ?? undefined, dispute);
}
