import { createHash, randomBytes } from "node:crypto";

export function newSecret(prefix = ""): string {
  return prefix + randomBytes(24).toString("hex");
}

/** A fast hash is enough: secrets are long and random, unlike passwords. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** What the `keys` table holds of a key's secret. */
export function storedForm(secret: string): { hash: string; hint: string; spareHashes: string[] } {
  return { hash: hashSecret(secret), hint: secret.slice(0, secret.startsWith("sg_") ? 7 : 2), spareHashes: [] };
}

export function newKeySecret(): string {
  return newSecret("sg_");
}
