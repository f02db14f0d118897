import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { skillDomains } from "@/db/schema/trials";
import { compareCodePoints } from "@/lib/common/text";
import { suggestDomain } from "./suggest-domain";

export type SkillLabel = { slug: string; domain: string | null; suggested: boolean };
export type SkillLabels = Map<number, SkillLabel>;

/** Each skill's id as users see it, and its domain: a curator's, else the one its text suggests. */
export async function skillLabels(db: Db, ids: number[]): Promise<SkillLabels> {
  const found = await db
    .select({
      id: skills.id,
      slug: skills.slug,
      name: skills.nameKey,
      description: skillVersions.description,
      domain: skillDomains.domain,
    })
    .from(skills)
    .leftJoin(skillVersions, eq(skillVersions.id, skills.latestVersionId))
    .leftJoin(skillDomains, eq(skillDomains.skillId, skills.id))
    .where(isAny(skills.id, [...new Set(ids)]));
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
