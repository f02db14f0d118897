import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers stay numbers. */
function defused(text: string): string {
  return /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) ? `'${text}` : text;
}

export function toCsv(rows: Cell[][]): string {
  return stringify(rows, {
    record_delimiter: "\r\n",
    // A spreadsheet may split on either of these instead of the comma.
    quoted_match: /[;\t\r\n]/,
    cast: { string: defused, boolean: String },
  });
}

/** With a byte order mark, without which Excel misreads UTF-8. */
export function csvStream(batches: AsyncGenerator<Cell[][]>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    start: (controller) => controller.enqueue(encoder.encode("\uFEFF")),
    async pull(controller) {
      const batch = await batches.next();
      if (batch.done) controller.close();
      else controller.enqueue(encoder.encode(toCsv(batch.value)));
    },
  });
}
