import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";

/** What a server leaves in its data folder, readable by its owner alone, for commands on the same machine. */
export type LocalFile = "server.url" | "admin.key" | "reporter.key";

export async function writeLocalFile(folder: string, name: LocalFile, text: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = path.join(/* turbopackIgnore: true */ folder, `${name}.${process.pid}`);
  await writeFile(draft, `${text}\n`, { mode: 0o600, flush: true });
  await rename(draft, path.join(/* turbopackIgnore: true */ folder, name));
}

export function readLocalFile(folder: string, name: LocalFile): Promise<string | undefined> {
  return readFile(path.join(/* turbopackIgnore: true */ folder, name), "utf8").then(
    (text) => text.trim(),
    () => undefined,
  );
}
