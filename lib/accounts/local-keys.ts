import { and, eq, isNull, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { keys } from "@/db/schema/accounts";
import { readSetting, writeSetting } from "@/db/settings";
import { AppError } from "@/lib/common/errors";
import { SYSTEM } from "./actor";
import { audit } from "./audit";
import { hashSecret, newKeySecret, storedForm } from "./secrets";

const SHORTEST_ADMIN_KEY = 24;

/** Which key is which, and the secret that the server last gave it. */
type Installed = { id: number; hash: string } | null;

async function install(tx: Db, role: "admin" | "reporter", secret: string, installed: Installed): Promise<void> {
  const name = role === "admin" ? "Admin key" : "This machine";
  const stored = { ...storedForm(secret), revokedAt: null };
  const { id } = only(
    installed
      ? await tx.update(keys).set(stored).where(eq(keys.id, installed.id)).returning()
      : await tx
          .insert(keys)
          .values({ ...stored, name, role, trusted: true, createdBy: SYSTEM.label })
          .returning(),
  );
  await writeSetting(tx, `${role}-key`, { id, hash: stored.hash });
  await audit(tx, SYSTEM, {
    action: installed ? "key.rotate" : "key.create",
    subject: `key ${id}`,
    after: { name, role },
  });
}

/**
 * Makes the admin key, or this machine's reporter key, at the first start. A `configured` secret is applied once, so a
 * restart does not undo a later rotation. `keep` gets a new secret before it takes effect, so a crash cannot lose it.
 */
export async function ensureLocalKey(
  db: Db,
  role: "admin" | "reporter",
  options: { configured?: string; keep(secret: string): Promise<void> },
): Promise<{ generated: string | null }> {
  const { configured, keep } = options;
  if (configured && configured.length < SHORTEST_ADMIN_KEY) {
    throw new AppError("invalid", `SKILLGAUGE_ADMIN_KEY must have ${SHORTEST_ADMIN_KEY} characters or more.`);
  }
  return db.transaction(async (tx) => {
    await takeLock(tx, "local-keys");
    const installed = await readSetting<Installed>(tx, `${role}-key`, null);
    if (installed && !configured) return { generated: null };
    const secret = configured || newKeySecret();
    await keep(secret);
    if (installed?.hash !== hashSecret(secret)) await install(tx, role, secret, installed);
    return { generated: configured ? null : secret };
  });
}

/**
 * Gives the admin key, or this machine's reporter key, one more secret, for a data folder that lacks the first. The key
 * keeps its id, and whoever holds its other secrets is not cut off. False where there is no working key to add it to.
 */
export function addLocalSecret(
  db: Db,
  role: "admin" | "reporter",
  keep: (secret: string) => Promise<void>,
): Promise<boolean> {
  return db.transaction(async (tx) => {
    await takeLock(tx, "local-keys");
    const installed = await readSetting<Installed>(tx, `${role}-key`, null);
    const secret = newKeySecret();
    const [key] = await tx
      .update(keys)
      .set({ spareHashes: sql`array_append(${keys.spareHashes}, ${hashSecret(secret)}::text)` })
      .where(and(eq(keys.id, installed?.id ?? 0), isNull(keys.revokedAt)))
      .returning();
    if (!key) return false;
    await keep(secret);
    await audit(tx, SYSTEM, { action: "key.add-secret", subject: `key ${key.id}`, after: { name: key.name, role } });
    return true;
  });
}
