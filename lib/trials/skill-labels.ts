import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { compareCodePoints } from "@/lib/common/text";
import { suggestDomain } from "./suggest-domain";

export type SkillLabel = { slug: string; domain: string | null; suggested: boolean };
export type SkillLabels = Map<number, SkillLabel>;

/** Each skill's id as users see it, and its domain: a curator's, else the one its text suggests. */
export async function skillLabels(db: Db, ids: number[]): Promise<SkillLabels> {
  const found = await rows<{
    id: number;
    slug: string;
    name: string;
    description: string | null;
    domain: string | null;
  }>(
    db,
    sql`select skills.id, slug, name_key as name, description, domain from skills
        left join skill_versions on skill_versions.id = latest_version_id
        left join skill_domains on skill_domains.skill_id = skills.id
        where skills.id = any(${arrayOf("int", [...new Set(ids)])})`,
  );
  return new Map(
    found.map(({ id, slug, name, description, domain }) => [
      id,
      { slug, domain: domain ?? suggestDomain(name, description ?? ""), suggested: domain === null },
    ]),
  );
}

export function slugsOf(labels: SkillLabels, ids: number[]): string[] {
  return ids.flatMap((id) => labels.get(id)?.slug ?? []).sort(compareCodePoints);
}
