import { desc, eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { AppError } from "@/lib/common/errors";
import type { Provenance, Ratings } from "@/lib/core/quality/quality";
import { RATINGS_JSON } from "@/lib/quality/ratings/columns";
import { OWNER } from "@/lib/skills/skill";

export interface Version {
  id: number;
  skillId: number;
  slug: string;
  /** Case-folded. */
  owner: string;
  provenance: Provenance;
  digest: string;
  importedAt: string;
  importedBy: string;
  hasFiles: boolean;
  folder: string | null;
  repository: string | null;
  path: string | null;
  commit: string | null;
  licence: string | null;
  ratings: Ratings | null;
  approved: boolean;
  blocked: boolean;
  awaitingCurator: boolean;
  /** The model whose accepted proposal made it. */
  editedByModel: string | null;
}

interface Page {
  order?: SQL;
  limit?: number;
  offset?: number;
}

/** `where` may speak of `skill_versions` and `skills`. The oldest come first, unless another order is given. */
export function selectVersions(
  db: Db,
  where: SQL | undefined,
  { order, limit, offset }: Page = {},
): Promise<Version[]> {
  const { id, skillId, digest, importedBy, hasFiles, folder, repository, path, commit, licence, blocked } =
    skillVersions;
  const query = db
    .select({
      ...{
        id,
        skillId,
        digest,
        importedBy,
        hasFiles,
        folder,
        repository,
        path,
        commit,
        licence,
        blocked,
      },
      editedByModel: skillVersions.editedByModel,
      slug: skills.slug,
      owner: OWNER,
      provenance: skills.provenance,
      importedAt: isoTime(skillVersions.importedAt),
      ratings: RATINGS_JSON,
      approved: sql<boolean>`${skillVersions.approvedAt} is not null`,
      awaitingCurator: sql<boolean>`${skillVersions.awaitingCurator} and ${skillVersions.approvedAt} is null`,
    })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillId))
    .where(where)
    .orderBy(order ?? id)
    .offset(offset ?? 0);
  return (limit === undefined ? query : query.limit(limit)).execute();
}

/** Newest first. */
export function versionsOf(db: Db, skillId: number): Promise<Version[]> {
  return selectVersions(db, eq(skillVersions.skillId, skillId), { order: desc(skillVersions.sequence) });
}

export async function requireVersion(db: Db, versionId: number): Promise<Version> {
  const [version] = await selectVersions(db, eq(skillVersions.id, versionId));
  if (!version) throw new AppError("not_found", `There is no version ${versionId}.`);
  return version;
}

/** The version that a digest, or its start, names; the newest when none is given. */
export function pickVersion(versions: Version[], digest?: string): Version | undefined {
  return digest ? versions.find((version) => version.digest.startsWith(digest)) : versions[0];
}

export function shortDigest(digest: string): string {
  return digest.slice(0, 12);
}

export function waitsForCurator({ approved, blocked, awaitingCurator, provenance }: Version): boolean {
  return !approved && !blocked && (awaitingCurator || provenance === "agent");
}
