import { sql } from "drizzle-orm";
import { skills } from "@/db/schema/skills";

export interface SkillRef {
  /** The row's id. */
  id: number;
  /** `owner/name`, the id that users see. */
  slug: string;
  /** The slug's owner, case-folded. */
  owner: string;
  listed: boolean;
  latestVersionId: number | null;
  retired: boolean;
}

/** The owner in a skill's id, case-folded. */
export const OWNER = sql<string>`split_part(${skills.key}, '/', 1)`;

/** Selects a SkillRef. */
export const SKILL_REF = {
  id: skills.id,
  slug: skills.slug,
  owner: OWNER,
  listed: skills.listed,
  latestVersionId: skills.latestVersionId,
  retired: sql<boolean>`${skills.retiredAt} is not null`,
};

/** Skills that lists and searches may show. */
export const IS_SHOWN = sql<boolean>`(${skills.listed} and ${skills.retiredAt} is null and ${skills.mergedInto} is null)`;
