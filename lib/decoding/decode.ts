import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The first pieces, until `enough` says so, and the whole stream again. */
export async function peek<T>(
  source: AsyncIterable<T> | Iterable<T>,
  enough: (head: T[]) => boolean,
): Promise<{ head: T[]; all: AsyncGenerator<T> }> {
  const rest = (async function* () {
    yield* source;
  })() as AsyncGenerator<T>;
  const head: T[] = [];
  while (!enough(head)) {
    const next = await rest.next();
    if (next.done) break;
    head.push(next.value);
  }
  const all = (async function* () {
    try {
      yield* head;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  })() as AsyncGenerator<T>;
  return { head, all };
}

export async function peekBytes(
  source: Bytes,
  count: number,
): Promise<{ start: Buffer; all: AsyncGenerator<Uint8Array> }> {
  const { head, all } = await peek(source, (pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0) >= count);
  return { start: Buffer.concat(head).subarray(0, count), all };
}

/** Stops at the request limit, without reading further. */
export async function* capped(source: Bytes): AsyncGenerator<Uint8Array> {
  const most = limit("requestBytes");
  let seen = 0;
  for await (const piece of source) {
    seen += piece.length;
    if (seen > most) {
      throw new AppError(
        "too_large",
        `The request is over the limit of ${describeLimit("requestBytes", "bytes")}, after decompression.`,
      );
    }
    yield piece;
  }
}

/** Readers check their limits between pieces, so a whole file must not come as one. */
async function* inPieces(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const most = 1024 * 1024;
  for await (const piece of source) for (let at = 0; at < piece.length; at += most) yield piece.subarray(at, at + most);
}

/** Gzip is told by its first bytes, whatever the name or header says. */
export async function* decompressed(source: Bytes, chunkSize = 64 * 1024): AsyncGenerator<Uint8Array> {
  const { start, all } = await peekBytes(source, 2);
  if (start[0] !== 0x1f || start[1] !== 0x8b) return yield* inPieces(all);
  try {
    yield* pipeline(Readable.from(all), createGunzip({ chunkSize }), () => {});
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith("Z_")) throw error;
    throw new AppError("malformed", `The gzip data is damaged or cut off (${(error as Error).message}).`);
  }
}

export function isZip(start: Uint8Array): boolean {
  return Buffer.from(start.subarray(0, 4)).toString("hex") === "504b0304";
}

function encodingOf(start: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if (isZip(start)) throw new AppError("unsupported", "This is a workbook or a zip archive. Save the sheet as CSV.");
  if (start.toString("hex") === "d0cf11e0")
    throw new AppError("unsupported", "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.");
  if ((start[0] === 0xff && start[1] === 0xfe) || (start[0] !== 0 && start[1] === 0 && start[3] === 0))
    return "utf-16le";
  if ((start[0] === 0xfe && start[1] === 0xff) || (start[0] === 0 && start[1] !== 0 && start[2] === 0))
    return "utf-16be";
  return "utf-8";
}

function decodeLines(bytes: Buffer): string {
  const text = bytes.toString("utf8");
  if (!text.includes("\uFFFD")) return text;
  // Line by line, so that one line in a legacy encoding does not garble the others.
  const legacy = new TextDecoder("windows-1252");
  const lines = bytes
    .toString("latin1")
    .split(/(?<=\n)/)
    .map((line) => Buffer.from(line, "latin1"));
  const isUtf8 = (line: Buffer): boolean => Buffer.from(line.toString("utf8")).equals(line);
  return lines.map((line) => (isUtf8(line) ? line.toString("utf8") : legacy.decode(line, { stream: true }))).join("");
}

async function* utf8OrLegacy(source: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let carried: Buffer = Buffer.alloc(0);
  for await (const piece of source) {
    const bytes = Buffer.concat([carried, piece]);
    // Holds back a character that the piece may have cut in two.
    let end = bytes.length;
    while (end > 0 && bytes.length - end < 3 && ((bytes[end - 1] ?? 0) & 0xc0) === 0x80) end--;
    end = end > 0 && (bytes[end - 1] ?? 0) >= 0xc0 ? end - 1 : bytes.length;
    carried = bytes.subarray(end);
    yield decodeLines(bytes.subarray(0, end));
  }
  yield decodeLines(carried);
}

/** Text from UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export async function* decoded(source: Bytes): AsyncGenerator<string> {
  const { start, all } = await peekBytes(source, 4);
  const encoding = encodingOf(start);
  if (encoding === "utf-8") {
    let first = true;
    for await (const text of utf8OrLegacy(all)) {
      yield first ? text.replace(/^\uFEFF+/, "") : text;
      first &&= text === "";
    }
    return;
  }
  const decoder = new TextDecoder(encoding);
  for await (const piece of all) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

export async function readBytes(source: Bytes): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const piece of source) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** A whole file or body as text, in any of the encodings above, gzipped or not. */
export async function readText(source: Bytes): Promise<string> {
  let text = "";
  for await (const piece of decoded(decompressed(source))) text += piece;
  return text;
}
