import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { type BackupSummary, PIECE_BYTES } from "./format";
import { openBackup } from "./read-backup";

export interface SavedBackup extends BackupSummary {
  file: string;
  bytes: number;
}

export const DRAFT_ENDING = ".partial";

/** The file appears, or replaces an older one, only once it is on the disk and has been read back whole. */
export async function saveBackup(source: AsyncIterable<Uint8Array>, file: string): Promise<SavedBackup> {
  const draft = `${file}.${process.pid}${DRAFT_ENDING}`;
  try {
    await pipeline(source, createWriteStream(draft, { mode: 0o600, flush: true }));
    const { summary } = await (await openBackup(createReadStream(draft, { highWaterMark: PIECE_BYTES }))).read(
      async () => {},
    );
    await rename(draft, file);
    return { ...summary, file, bytes: (await stat(file)).size };
  } finally {
    await rm(draft, { force: true });
  }
}
