import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { clientOf, type Db } from "./connection";
import type { Columns } from "./unnest";

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const NEEDS_ESCAPE = /[\\\t\n\r]/;

/** Rows in COPY's text format. */
export function copyText<Row>(items: readonly Row[], columns: Columns<Row>): string {
  const readers = Object.values(columns).map(([, read]) => read);
  let text = "";
  for (const item of items) {
    let separator = "";
    for (const read of readers) {
      const value = read(item) ?? null;
      if (value === null) text += `${separator}\\N`;
      else if (typeof value !== "string" || !NEEDS_ESCAPE.test(value)) text += separator + value;
      else text += separator + value.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character] ?? character);
      separator = "\t";
    }
    text += "\n";
  }
  return text;
}

/** `COPY target FROM` the text, on the transaction's own connection. `target` is SQL: a table and its columns. */
export async function copyInto(tx: Db, target: string, text: string | Buffer): Promise<void> {
  const client = clientOf(tx);
  if ("unsafe" in client) {
    await pipeline(Readable.from([Buffer.from(text)]), await client.unsafe(`copy ${target} from stdin`).writable());
  } else {
    await client.query(`copy ${target} from '/dev/blob'`, [], { blob: new Blob([text as BlobPart]) });
  }
}
