import { Decompress } from "fzstd";
import { AppError, messageOf } from "@/lib/common/errors";
import { type Bytes, decoded, decompressed, peek } from "@/lib/decoding/decode";
import { jsonValues } from "@/lib/decoding/json";
import type { TranscriptFormat } from "./formats";
import type { Transcript } from "./line-reader";
import { LineReader } from "./line-reader";

const LINES_TO_TELL = 200;
/** A line may hold images. One longer still is skipped, so that any input takes bounded memory. */
const LONGEST_LINE = 32 * 2 ** 20;
/** Until the format is known a long line is more likely a whole log, which has a streaming reader of its own. */
const LONGEST_FIRST_LINE = 2 * 2 ** 20;
/** Enough characters to tell an array of events from lines. */
const OPENING = 64;
const ZSTD_START = "28b52ffd";

/** Codex compresses its older sessions with Zstandard. */
async function* unpacked(source: Bytes): AsyncGenerator<Uint8Array> {
  const { head, all } = await peek(source, (pieces) => Buffer.concat(pieces).length >= 4);
  if (Buffer.concat(head).toString("hex", 0, 4) !== ZSTD_START) return yield* decompressed(all);
  const pieces: Uint8Array[] = [];
  const stream = new Decompress((piece) => pieces.push(piece));
  const push = (piece: Uint8Array, last = false): void => {
    try {
      stream.push(piece, last);
    } catch (error) {
      throw new AppError("malformed", `The Zstandard data is damaged or cut off (${messageOf(error)}).`);
    }
  };
  for await (const piece of all) {
    // A little at a time, since a small piece may unpack to a great deal.
    for (let at = 0; at < piece.length; at += 1024) {
      push(piece.subarray(at, at + 1024));
      yield* pieces.splice(0);
    }
  }
  push(new Uint8Array(), true);
  yield* pieces;
}

async function* linesOf(texts: AsyncIterable<string>, isKnown: () => boolean): AsyncGenerator<string[]> {
  let [carried, endedInCr] = ["", false];
  for await (const whole of texts) {
    // A CRLF may be split between two pieces.
    const piece: string = endedInCr && whole.startsWith("\n") ? whole.slice(1) : whole;
    endedInCr = whole.endsWith("\r");
    const lines = piece.split(piece.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = carried.length > LONGEST_LINE ? carried : carried + lines[0];
    carried = lines.pop() ?? "";
    yield lines;
    if (carried.length > LONGEST_FIRST_LINE && !isKnown()) return;
  }
  yield [carried];
}

async function readArray(texts: AsyncIterable<string>, reader: LineReader): Promise<Transcript | null> {
  let events = 0;
  for await (const records of jsonValues(texts)) {
    for (const { line, fields } of records) {
      if (events++ >= LINES_TO_TELL && !reader.format) return null;
      reader.take(fields, line);
    }
  }
  return reader.transcript();
}

/** An agent's transcript or output stream, or null where its first lines are of no format known here. */
export async function readTranscript(
  source: Bytes,
  given?: TranscriptFormat,
  withStories = false,
): Promise<Transcript | null> {
  const reader = new LineReader(given, withStories);
  const { head, all } = await peek(decoded(unpacked(source)), (pieces) => pieces.join("").length >= OPENING);
  if (/^\s*\[\s*\{/.test(head.join(""))) return readArray(all, reader);
  for await (const lines of linesOf(all, () => reader.format !== undefined)) {
    for (const line of lines) {
      if (reader.lines >= LINES_TO_TELL && !reader.format) return null;
      reader.read(line);
    }
  }
  return reader.transcript();
}
