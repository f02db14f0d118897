import { clientOf, type Db } from "./connection";
import { blobs } from "./schema/catalog";
import { chunks } from "./unnest";

const LARGE_BYTES = 64 * 1024;

/** Stores each content under its digest, unless that is there already. */
export async function storeBlobs(tx: Db, contents: Map<string, Uint8Array>): Promise<void> {
  const client = clientOf(tx);
  const asParameters: (typeof blobs.$inferInsert)[] = [];
  for (const [digest, content] of contents) {
    if ("unsafe" in client || content.length < LARGE_BYTES) asParameters.push({ digest, content });
    // PGlite reads a file three times as fast as a parameter, and every request waits for either.
    else
      await client.query(
        "insert into blobs (digest, content) values ($1, pg_read_binary_file('/dev/blob', 0, $2)) on conflict do nothing",
        [digest, content.length],
        { blob: new Blob([content as BlobPart]) },
      );
  }
  for (const some of chunks(asParameters, 200)) await tx.insert(blobs).values(some).onConflictDoNothing();
}
