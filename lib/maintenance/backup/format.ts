import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { parseJson } from "@/lib/decoding/json";

/*
 * A backup is one gzip stream of frames. Each frame is a line of JSON: first the manifest, last the ending, and between
 * them one for each run of whole rows, which follow it in COPY's text format.
 */
export const MAGIC = "skillgauge-backup";
/** Each piece that is packed, read or sent takes a turn of the event loop, and under steady intake turns are few. */
export const PIECE_BYTES = 2 * 1024 * 1024;
export const FORMAT = 1;

export const manifestSchema = z.object({
  magic: z.literal(MAGIC),
  format: z.int(),
  schema: z.int().min(1),
  createdAt: z.iso.datetime(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()).min(1) })),
});
export type Manifest = z.infer<typeof manifestSchema>;

const LARGEST_FRAME = 512 * 1024 * 1024;
const LONGEST_LINE = 1024 * 1024;

export const frameSchema = z.union([
  z.object({ table: z.int().min(0), bytes: z.int().min(1).max(LARGEST_FRAME) }),
  z.object({ rows: z.int(), sequences: z.record(z.string(), z.int()) }),
]);

export interface BackupSummary {
  schema: number;
  createdAt: string;
  rows: number;
}

export const NEWLINE = 10;

export function frameLine(frame: Manifest | z.infer<typeof frameSchema>): Buffer {
  return Buffer.from(`${JSON.stringify(frame)}\n`);
}

export function countRows(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

export function damaged(why: string): AppError {
  return new AppError("malformed", `The backup is damaged: ${why}.`);
}

/** Takes lines and counted bytes off a stream, holding one frame at most. */
export class FrameReader {
  private held: Buffer = Buffer.alloc(0);

  constructor(private readonly source: AsyncIterator<Uint8Array>) {}

  private async fill(length: number): Promise<boolean> {
    const pieces: Uint8Array[] = [this.held];
    let size = this.held.length;
    while (size < length) {
      const next = await this.source.next();
      if (next.done) break;
      pieces.push(next.value);
      size += next.value.length;
    }
    if (pieces.length > 1) this.held = Buffer.concat(pieces);
    return size >= length;
  }

  async bytes(length: number): Promise<Buffer> {
    if (!(await this.fill(length))) throw damaged("it is cut off");
    const taken = this.held.subarray(0, length);
    this.held = this.held.subarray(length);
    return taken;
  }

  /** Null where the next line is no such frame. */
  async line<T>(schema: z.ZodType<T>): Promise<T | null> {
    while (!this.held.includes(NEWLINE)) {
      if (this.held.length > LONGEST_LINE || !(await this.fill(this.held.length + 1))) return null;
    }
    const text = (await this.bytes(this.held.indexOf(NEWLINE) + 1)).toString();
    try {
      return schema.parse(parseJson(text, "The frame", 8));
    } catch {
      return null;
    }
  }

  /** Reads to the end, which is where gzip checks its sum. */
  async finish(): Promise<void> {
    if (await this.fill(1)) throw damaged("something follows its ending");
  }
}
