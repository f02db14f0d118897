import { AppError } from "@/lib/common/errors";
import { type Bytes, decompressed } from "@/lib/decoding/decode";
import {
  type BackupSummary,
  countRows,
  damaged,
  FORMAT,
  FrameReader,
  frameSchema,
  type Manifest,
  manifestSchema,
  PIECE_BYTES,
} from "./format";

export interface OpenBackup {
  manifest: Manifest;
  /** Hands over each run of rows, and resolves only if the whole backup is sound. */
  read(
    take: (table: Manifest["tables"][number], rows: Buffer) => Promise<void>,
  ): Promise<{ summary: BackupSummary; sequences: Record<string, number> }>;
}

export async function openBackup(source: Bytes): Promise<OpenBackup> {
  const reader = new FrameReader(decompressed(source, PIECE_BYTES));
  const manifest = await reader.line(manifestSchema);
  if (!manifest) throw new AppError("unsupported", "This is not a file that `skillgauge backup` made.");
  if (manifest.format > FORMAT)
    throw new AppError("conflict", "A newer Skillgauge made this backup. Upgrade Skillgauge; nothing was changed.");
  return {
    manifest,
    async read(take) {
      for (let rows = 0; ; ) {
        const frame = await reader.line(frameSchema);
        if (!frame) throw damaged(`it breaks off after ${rows} rows`);
        if ("sequences" in frame) {
          await reader.finish();
          if (frame.rows !== rows) throw damaged(`it should hold ${frame.rows} rows, and holds ${rows}`);
          return {
            summary: { schema: manifest.schema, createdAt: manifest.createdAt, rows },
            sequences: frame.sequences,
          };
        }
        const table = manifest.tables[frame.table];
        if (!table) throw damaged("it has rows for a table that it does not list");
        const bytes = await reader.bytes(frame.bytes);
        rows += countRows(bytes);
        await take(table, bytes);
      }
    },
  };
}
