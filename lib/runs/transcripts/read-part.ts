import { closeSync, openSync, readSync, statSync } from "node:fs";
import { LineReader, type Transcript } from "./line-reader";

const PIECE = 256 * 1024;
const LONGEST_LINE = 32 * 2 ** 20;
const NEWLINE = 0x0a;

export interface Part extends Transcript {
  /** Where each turn's first line starts in the file. */
  offsets: number[];
}

function* piecesOf(file: string, start: number): Generator<Buffer> {
  const handle = openSync(file, "r");
  try {
    for (let at = start; ; ) {
      const piece = Buffer.allocUnsafe(PIECE);
      const length = readSync(handle, piece, 0, PIECE, at);
      if (length === 0) return;
      at += length;
      yield piece.subarray(0, length);
    }
  } finally {
    closeSync(handle);
  }
}

/** The first bytes of a file from `start` on, as text. */
export function peekAt(file: string, start: number): string {
  const [piece] = piecesOf(file, start);
  return piece?.toString() ?? "";
}

/** A transcript on disk from a byte on. Its first line is read too, since that says what kind of session it is. */
export function readFrom(file: string, start: number): Part | null {
  const [reader, offsets] = [new LineReader(), [] as number[]];
  const opening = start > 0 ? (peekAt(file, 0).split("\n", 1)[0] ?? "") : "";
  if (opening.includes('"session_meta"')) reader.read(opening);
  let [carried, lineStart, length] = [[] as Buffer[], start, 0];
  const endLine = (): void => {
    if (length <= LONGEST_LINE) reader.read(Buffer.concat(carried).toString());
    while (offsets.length < reader.turns.length) offsets.push(lineStart);
    [carried, lineStart, length] = [[], lineStart + length + 1, 0];
  };
  for (const piece of piecesOf(file, start)) {
    for (let at = 0; at < piece.length; ) {
      const found = piece.indexOf(NEWLINE, at);
      const end = found < 0 ? piece.length : found;
      length += end - at;
      if (length <= LONGEST_LINE) carried.push(piece.subarray(at, end));
      if (found >= 0) endLine();
      at = end + 1;
    }
  }
  endLine();
  const transcript = reader.transcript();
  return transcript && { ...transcript, offsets };
}

/** The end of a transcript, from far enough back that its last turn is whole. */
export function readLastTurn(file: string): Part | null {
  const { size } = statSync(file);
  for (let back = PIECE / 4; ; back *= 4) {
    const part = readFrom(file, Math.max(0, size - back));
    if (back >= size || (part && part.turns.length > 1)) return part;
  }
}
