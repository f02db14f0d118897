import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import type { Database, ExportedPiece } from "@/db/connection";
import { copyTarget, ownTables, sequenceValues } from "@/db/layout";
import { knownMigrations, newerSchema, schemaVersion } from "@/db/migrate";
import { AppError } from "@/lib/common/errors";
import { countRows, FORMAT, frameLine, MAGIC, NEWLINE, PIECE_BYTES } from "./format";

/** The same bytes in larger pieces, each ending with a row. */
async function* wholeRows(pieces: AsyncIterable<ExportedPiece>): AsyncGenerator<ExportedPiece> {
  let held: Buffer[] = [];
  let [index, size] = [0, 0];
  for await (const piece of pieces) {
    if (piece.index !== index && size > 0) {
      yield { index, bytes: Buffer.concat(held) };
      [held, size] = [[], 0];
    }
    index = piece.index;
    size += piece.bytes.length;
    const end = size < PIECE_BYTES ? 0 : piece.bytes.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield { index, bytes: Buffer.concat([...held, piece.bytes.subarray(0, end)]) };
      [held, size] = [[], piece.bytes.length - end];
    }
    held.push(piece.bytes.subarray(end));
  }
  if (size > 0) yield { index, bytes: Buffer.concat(held) };
}

async function* frames(database: Database): AsyncGenerator<Buffer> {
  const { db } = database;
  const [schema, migrations] = [await schemaVersion(db), knownMigrations()];
  if (schema === 0)
    throw new AppError("not_found", "This database holds no Skillgauge, so there is nothing to back up.");
  if (schema > migrations.length) throw newerSchema("database", schema, migrations.length);
  const tables = (await ownTables(db, migrations)).filter((table) => table.durable);
  const listed = tables.map(({ name, columns }) => ({ name, columns }));
  yield frameLine({ magic: MAGIC, format: FORMAT, schema, createdAt: new Date().toISOString(), tables: listed });
  let rows = 0;
  for await (const { index, bytes } of wholeRows(database.exportTables(tables.map(copyTarget)))) {
    rows += countRows(bytes);
    yield frameLine({ table: index, bytes: bytes.length });
    yield bytes;
  }
  if ((await schemaVersion(db)) !== schema)
    throw new AppError("conflict", "The database was upgraded during the backup. Try again.");
  // Sequences ignore snapshots. Read last, they are past every id in the rows.
  yield frameLine({ rows, sequences: await sequenceValues(db, tables) });
}

/** The bytes of a backup: every table as it stood at one moment. */
export function dump(database: Database): Readable {
  return pipeline(
    Readable.from(frames(database), { objectMode: false }),
    createGzip({ level: 3, chunkSize: PIECE_BYTES }),
    () => {},
  );
}
