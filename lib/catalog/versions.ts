import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import type { Provenance, Ratings } from "@/lib/core/quality/quality";
import { ratingsJson } from "@/lib/quality/ratings/columns";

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
}

/** `tail` is what follows `where`, over `skill_versions versions` and `skills`. */
export function selectVersions(db: Db, tail: SQL): Promise<Version[]> {
  return rows(
    db,
    sql`select versions.id, skill_id as "skillId", slug, split_part(skills.key, '/', 1) as owner, provenance, digest,
          to_char(imported_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as "importedAt", imported_by as "importedBy",
          has_files as "hasFiles", folder, repository, path, commit, licence, ${ratingsJson("versions")} as ratings,
          approved_at is not null as approved, blocked, awaiting_curator as "awaitingCurator"
        from skill_versions versions join skills on skills.id = skill_id where ${tail}`,
  );
}

/** Newest first. */
export function versionsOf(db: Db, skillId: number): Promise<Version[]> {
  return selectVersions(db, sql`skill_id = ${skillId} order by sequence desc`);
}

export async function requireVersion(db: Db, versionId: number): Promise<Version> {
  const [version] = await selectVersions(db, sql`versions.id = ${versionId}`);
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
