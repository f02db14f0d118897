import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skills } from "@/db/schema/skills";

export async function slugsOf(db: Db, ids: number[]): Promise<(id: number) => string> {
  const found = await db.select({ id: skills.id, slug: skills.slug }).from(skills).where(isAny(skills.id, ids));
  const slugs = new Map(found.map(({ id, slug }) => [id, slug]));
  return (id) => slugs.get(id) ?? "";
}
