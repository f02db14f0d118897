import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { bumpRevision } from "@/db/revisions";
import { arrayOf, unnest } from "@/db/unnest";
import { foldCase, nameOf } from "@/lib/common/skill-id";
import type { Provenance } from "@/lib/core/quality/quality";
import { skillsByKey } from "./lookup";
import type { SkillRef } from "./skill";

/** Skills by case-folded id; those not yet known are created, unlisted. */
export async function ensureSkills(db: Db, slugs: string[]): Promise<Map<string, SkillRef>> {
  const slugByKey = new Map(slugs.toReversed().map((slug) => [foldCase(slug), slug]));
  const found = await skillsByKey(db, [...slugByKey.keys()]);
  // Sorted, so that two batches that create the same skills cannot deadlock.
  const missing = [...slugByKey.keys()].filter((key) => !found.has(key)).sort();
  if (missing.length === 0) return found;
  const given = unnest(missing, {
    slug: ["text", (key) => slugByKey.get(key)],
    key: ["text", (key) => key],
    name_key: ["text", nameOf],
  });
  await db.execute(sql`insert into skills (slug, key, name_key) select * from ${given} on conflict do nothing`);
  return new Map([...found, ...(await skillsByKey(db, missing))]);
}

export interface SkillChange {
  id: number;
  /** Another spelling of the same id; a rename goes through `renameSkill`. */
  slug?: string;
  listed?: boolean;
  latestVersionId?: number;
  provenance?: Provenance;
  retired?: boolean;
  retiredByCurator?: boolean;
}

/** Changes skills and tells every process's indexes. It locks the revision until commit, so call it late in a transaction. */
export async function updateSkills(tx: Db, changes: SkillChange[]): Promise<void> {
  if (changes.length === 0) return;
  const revision = await bumpRevision(tx, "skills");
  const given = unnest(changes, {
    id: ["int", (change) => change.id],
    slug: ["text", (change) => change.slug],
    listed: ["boolean", (change) => change.listed],
    latest_version_id: ["int", (change) => change.latestVersionId],
    provenance: ["text", (change) => change.provenance],
    retired: ["boolean", (change) => change.retired],
    retired_by_curator: ["boolean", (change) => change.retiredByCurator],
  });
  await tx.execute(sql`
    update skills set
      revision = ${revision},
      slug = coalesce(given.slug, skills.slug),
      listed = coalesce(given.listed, skills.listed),
      latest_version_id = coalesce(given.latest_version_id, skills.latest_version_id),
      provenance = coalesce(given.provenance, skills.provenance),
      retired_by_curator = coalesce(given.retired_by_curator, skills.retired_by_curator),
      retired_at = case when given.retired then coalesce(retired_at, now()) when given.retired is null then retired_at end
    from ${given} where skills.id = given.id`);
}

/** Tells every process's indexes that these skills' versions, ratings or deltas have changed. */
export async function touchSkills(tx: Db, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const revision = await bumpRevision(tx, "skills");
  await tx.execute(sql`update skills set revision = ${revision} where id = any(${arrayOf("int", ids)})`);
}

export async function addAliases(tx: Db, aliases: { alias: string; skillId: number }[]): Promise<void> {
  if (aliases.length === 0) return;
  const given = unnest(aliases, {
    alias: ["text", (entry) => foldCase(entry.alias)],
    skill_id: ["int", (entry) => entry.skillId],
  });
  await tx.execute(sql`insert into skill_aliases (alias, skill_id) select * from ${given} on conflict do nothing`);
}
