import { readFile } from "node:fs/promises";
import path from "node:path";
import { configFolder } from "@/lib/common/settings/paths";
import { withoutEndSlashes } from "@/lib/common/text";

export const savedServerFile = (): string => path.join(configFolder(), "skillgauge", "connection.json");

/** The server and key that `connect` last used on this machine. */
export async function readSavedServer(): Promise<{ url: string; key: string } | undefined> {
  try {
    const { url, key } = JSON.parse(await readFile(savedServerFile(), "utf8"));
    return typeof url === "string" && typeof key === "string" ? { url: withoutEndSlashes(url), key } : undefined;
  } catch {
    return undefined;
  }
}
