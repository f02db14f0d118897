import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { keys } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import { type RowId, rowIdSchema } from "@/lib/common/parse";
import { instance } from "@/lib/common/settings/instance";
import { readLocalFile, writeLocalFile } from "@/lib/common/settings/local-server";
import { dataDir, demoDir } from "@/lib/common/settings/paths";
import { can, permit } from "../access";
import type { Actor } from "../actor";
import { audit } from "../audit";
import { hashSecret, newKeySecret, storedForm } from "../secrets";
import { type KeyRow, makerFor } from "./makers";

/** A curator manages every key but an admin's; a member, those that they made as a member. */
export function mayManage(actor: Actor, key: KeyRow): boolean {
  if (key.role === "admin") return can(actor, "administer");
  const bound = actor.key?.deployment;
  if (bound) return can(actor, "curate") && key.deployment === bound;
  return can(actor, "curate") || (key.personId !== null && key.personId === actor.personId && key.scope !== "all");
}

export async function requireManagedKey(db: Db, actor: Actor, id: RowId): Promise<KeyRow> {
  permit(actor, "member");
  const parsed = rowIdSchema.safeParse(id);
  const [key] = parsed.success ? await db.select().from(keys).where(eq(keys.id, parsed.data)).for("update") : [];
  if (!key) throw new AppError("not_found", "There is no key with this id.");
  if (!mayManage(actor, key)) throw new AppError("forbidden", "This key is not yours to change.");
  return key;
}

export async function markRevoked(tx: Db, actor: Actor, key: KeyRow): Promise<void> {
  await tx.update(keys).set({ revokedAt: new Date() }).where(eq(keys.id, key.id));
  await audit(tx, actor, {
    action: "key.revoke",
    subject: `key ${key.id}`,
    before: { revoked: false },
    after: { revoked: true },
  });
}

/** Stops the key's writes. Its runs keep their trust. */
export async function revokeKey(db: Db, actor: Actor, id: RowId): Promise<{ id: number; revoked: true }> {
  return db.transaction(async (tx) => {
    const key = await requireManagedKey(tx, actor, id);
    if (key.hash === null)
      throw new AppError("conflict", "This key stands for a person's uploads. Disable the person instead.");
    if (key.role === "admin")
      throw new AppError("conflict", "The admin key is the way back in, so it cannot be revoked. Rotate it instead.");
    if (!key.revokedAt) await markRevoked(tx, actor, key);
    return { id: key.id, revoked: true };
  });
}

/** Keeps commands on the server's own machine working when it is their key that changes. */
async function replaceLocalCopy(old: KeyRow, secret: string): Promise<void> {
  const folder = instance.demo ? demoDir() : dataDir();
  for (const name of ["admin.key", "reporter.key"] as const) {
    const local = hashSecret((await readLocalFile(folder, name)) ?? "");
    if ([old.hash, ...old.spareHashes].includes(local)) await writeLocalFile(folder, name, secret);
  }
}

/** A new secret under the same id, so the key keeps its runs and its trust. */
export async function rotateKey(db: Db, actor: Actor, id: RowId): Promise<{ id: number; key: string }> {
  const secret = newKeySecret();
  const old = await db.transaction(async (tx) => {
    const maker = await makerFor(tx, actor);
    const key = await requireManagedKey(tx, actor, id);
    if (key.hash === null || key.revokedAt)
      throw new AppError("conflict", "This key has no working secret to replace. Make a new key.");
    const stored = storedForm(secret);
    // The admin key cannot be revoked, so it is nobody's.
    await tx
      .update(keys)
      .set({ ...stored, makerId: key.role === "admin" ? null : maker })
      .where(eq(keys.id, key.id));
    await audit(tx, actor, {
      action: "key.rotate",
      subject: `key ${key.id}`,
      before: { hint: key.hint },
      after: { hint: stored.hint },
    });
    return key;
  });
  await replaceLocalCopy(old, secret);
  return { id: old.id, key: secret };
}

/** The flag alone: `setKeyTrust` also brings the key's past evidence in line. */
export async function writeTrust(tx: Db, actor: Actor, key: KeyRow, trusted: boolean): Promise<void> {
  if (key.role === "admin" && key.hash !== null) throw new AppError("conflict", "The admin key is always trusted.");
  await tx.update(keys).set({ trusted }).where(eq(keys.id, key.id));
  await audit(tx, actor, {
    action: "key.trust",
    subject: `key ${key.id}`,
    before: { trusted: key.trusted },
    after: { trusted },
  });
}
