import type { Db } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { passesHardGate } from "@/lib/core/quality/quality";
import { idPart } from "@/lib/decoding/skills/skill-names";
import { readVersionFiles } from "./files";
import { requireVersion, shortDigest, type Version, waitsForCurator } from "./versions";
import { zipOffThread } from "./zip-off-thread";

export function mayDownload(actor: Actor, version: Version): boolean {
  const { owner, ratings, blocked } = version;
  return (
    can(actor, "author", owner) ||
    (!blocked && !waitsForCurator(version) && ratings !== null && passesHardGate(ratings))
  );
}

export async function versionArchive(
  db: Db,
  actor: Actor,
  versionId: RowId,
): Promise<{ name: string; zip: Uint8Array<ArrayBuffer> }> {
  permit(actor, "read");
  const version = await requireVersion(db, parse(rowIdSchema, versionId));
  const { id, slug, folder, digest, hasFiles } = version;
  if (!hasFiles) throw new AppError("not_found", `This version of ${slug} is a catalog entry, and has no files.`);
  if (!mayDownload(actor, version)) {
    throw new AppError(
      "forbidden",
      `This version of ${slug} ${waitsForCurator(version) ? "waits for approval" : "is blocked"}. Only its author or a curator can download it.`,
    );
  }
  const files = (await readVersionFiles(db, id)).map((file) => ({
    ...file,
    path: `${idPart(folder ?? "") || "skill"}/${file.path}`,
  }));
  return { name: `${slug}-${shortDigest(digest)}.zip`, zip: await zipOffThread(files) };
}
