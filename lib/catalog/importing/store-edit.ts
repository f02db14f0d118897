import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { nameOf } from "@/lib/common/skill-id";
import { readSkillDocument } from "@/lib/decoding/skills/skill-document";
import { digestOfFiles, MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import { rateOffThread } from "@/lib/quality/evaluator/rate-off-thread";
import { shortDigest, type Version } from "../versions";
import { emptyReply } from "./incoming";
import { storeBatch } from "./store-batch";

/**
 * Makes a model's edit of `base` the newest version. It is marked, and waits for a curator, in the transaction that
 * stores it, so no gate ever sees it otherwise. `alongside` joins that transaction.
 */
export async function storeEdit(
  db: Db,
  actor: Actor,
  { base, files, model }: { base: Version; files: SkillFile[]; model: string },
  alongside: (tx: Db, versionId: number) => Promise<void>,
): Promise<void> {
  permit(actor, "author", base.owner);
  const [folder, digest, reply] = [base.folder ?? nameOf(base.slug), digestOfFiles(files), emptyReply()];
  const main = files.find(({ path }) => path === MAIN_FILE)?.bytes ?? new Uint8Array();
  const { description, body } = readSkillDocument(main, folder);
  const evaluation = await rateOffThread({ folder, files });
  const item = { id: base.slug, path: "", digest, description, body, folder, licence: base.licence, files, evaluation };
  await storeBatch(db, actor, [item], {}, reply, async (tx, [stored]) => {
    if (stored?.skill.latestVersionId !== base.id)
      throw new AppError("conflict", `${base.slug} has had another version since this edit was tested.`);
    if (!stored.isNew)
      throw new AppError("conflict", `These files are already version ${shortDigest(digest)} of ${base.slug}.`);
    // A sync of its collection goes on speaking for the skill.
    const [earlier] = await tx
      .select({ collection: skillVersions.collection })
      .from(skillVersions)
      .where(eq(skillVersions.id, base.id));
    await tx
      .update(skillVersions)
      .set({ ...earlier, editedByModel: model, awaitingCurator: true })
      .where(eq(skillVersions.id, stored.versionId));
    await alongside(tx, stored.versionId);
  });
}
