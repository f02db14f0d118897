import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { storeBlobs } from "@/db/store-blobs";
import { unnest } from "@/db/unnest";
import { sha256 } from "@/lib/common/digest";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";

/** Each content is stored once, however many versions hold it. */
export async function storeFiles(tx: Db, versions: { versionId: number; files: SkillFile[] }[]): Promise<void> {
  const files = versions.flatMap(({ versionId, files }) =>
    files.map((file) => ({ ...file, versionId, digest: sha256(file.bytes) })),
  );
  if (files.length === 0) return;
  await storeBlobs(tx, new Map(files.map(({ digest, bytes }) => [digest, bytes])));
  const given = unnest(files, {
    version_id: ["int", ({ versionId }) => versionId],
    path: ["text", ({ path }) => path],
    digest: ["text", ({ digest }) => digest],
    size: ["int", ({ bytes }) => bytes.length],
    executable: ["boolean", ({ executable }) => executable ?? false],
  });
  await tx.execute(sql`insert into version_files (version_id, path, digest, size, executable) select * from ${given}`);
}
