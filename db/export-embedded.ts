import { randomUUID } from "node:crypto";
import { giveWay } from "@/lib/common/give-way";
import type { ExportedPiece } from "./connection";
import type { Engine } from "./embedded-engine";

/** Within the cluster's folder, the only part of the disk that PGlite sees. */
export const SPOOL = "export";
const PIECE_BYTES = 1024 * 1024;

/**
 * PGlite has one connection, so a snapshot held open would stall every request until the slowest reader was done.
 * The tables go to files in one short step instead, and are read from there while requests go on.
 */
export async function* exportEmbedded(client: Engine, targets: string[]): AsyncGenerator<ExportedPiece> {
  const { FS } = client.Module;
  const { rows } = await client.query<{ data_directory: string }>("show data_directory");
  const folder = `${rows[0]?.data_directory}/${SPOOL}`;
  if (!FS.analyzePath(folder).exists) FS.mkdir(folder);
  const files = targets.map(() => `${folder}/${randomUUID()}`);
  try {
    await client.exec(targets.map((target, index) => `copy ${target} to '${files[index]}';`).join("\n"));
    for (const [index, name] of files.entries()) {
      const file = FS.open(name, "r");
      try {
        for (;;) {
          const bytes = Buffer.allocUnsafe(PIECE_BYTES);
          const length = FS.read(file, bytes, 0, bytes.length);
          if (length === 0) break;
          yield { index, bytes: bytes.subarray(0, length) };
          await giveWay();
        }
      } finally {
        FS.close(file);
      }
    }
  } finally {
    for (const name of files) if (FS.analyzePath(name).exists) FS.unlink(name);
  }
}
