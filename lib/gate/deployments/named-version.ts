import type { Db } from "@/db/connection";
import { pickVersion, type Version, versionsOf } from "@/lib/catalog/versions";
import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { requireSkill } from "@/lib/skills/find-skill";

/** The version of a skill whose digest starts so, or its newest. */
export async function namedVersion(db: Db, name: string, digest?: string): Promise<Version> {
  const skill = await requireSkill(db, name);
  const version = pickVersion(await versionsOf(db, skill.id), digest?.replace(/^sha256:/, "").toLowerCase());
  if (version) return version;
  throw new AppError(
    "not_found",
    digest ? `${skill.slug} has no version ${quote(digest)}.` : `${skill.slug} has not been imported.`,
  );
}
