import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";

/** Hands over a file that can be read more than once: standard input (`-`) or a pipe is first copied to disk. */
export async function withRereadable<T>(name: string, use: (file: string, size: number) => Promise<T>): Promise<T> {
  const stats = name === "-" ? undefined : await stat(name);
  if (stats?.isFile()) return use(name, stats.size);
  const folder = await mkdtemp(path.join(tmpdir(), "skillgauge-input-"));
  try {
    const copy = path.join(folder, "input");
    await pipeline(stats ? createReadStream(name) : process.stdin, createWriteStream(copy));
    return await use(copy, (await stat(copy)).size);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
