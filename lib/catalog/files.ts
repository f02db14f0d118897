import { and, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { blobs, versionFiles } from "@/db/schema/catalog";
import { byPath, type SkillFile } from "@/lib/decoding/skills/skill-files";

export type ListedFile = typeof versionFiles.$inferSelect;

export async function listVersionFiles(db: Db, versionId: number): Promise<ListedFile[]> {
  return (await db.select().from(versionFiles).where(eq(versionFiles.versionId, versionId))).sort(byPath);
}

/** A version's files with their contents, in path order; or just the one at `path`. */
export async function readVersionFiles(db: Db, versionId: number, path?: string): Promise<SkillFile[]> {
  const files = await db
    .select({ path: versionFiles.path, executable: versionFiles.executable, bytes: blobs.content })
    .from(versionFiles)
    .innerJoin(blobs, eq(blobs.digest, versionFiles.digest))
    .where(and(eq(versionFiles.versionId, versionId), path === undefined ? undefined : eq(versionFiles.path, path)));
  return files.sort(byPath);
}
