import { createHash } from "node:crypto";

export function sha256(content: Uint8Array | string, encoding: "hex" | "base64url" = "hex"): string {
  return createHash("sha256").update(content).digest(encoding);
}

/** Of a value's JSON, so the order of its fields counts. Stored ids are made of it: it must never change. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 24);
}
