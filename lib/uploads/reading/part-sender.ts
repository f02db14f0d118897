import { randomUUID } from "node:crypto";
import { isAppError } from "@/lib/common/errors";
import type { Rejection } from "@/lib/decoding/raw-record";
import type { Choice, FileRow, PartReply, SentFile } from "../schemas";

export const PART_ROWS = 5000;
const PART_CHARACTERS = 8_000_000;

export type Sent = Omit<PartReply, "upload" | "rejected"> & { upload: number | null };

/** Sends one file's rows in parts, in order, one in flight while the next is read. A part is safe to send again. */
export class PartSender {
  readonly sent: Sent = {
    upload: null,
    accepted: 0,
    updated: 0,
    duplicates: 0,
    conflicts: 0,
    counting: 0,
    overlaps: [],
    replaced: [],
  };
  private readonly token = randomUUID();
  private queue: string[] = [];
  private characters = 0;
  private inFlight: Promise<void> = Promise.resolve();
  private partRows = PART_ROWS;

  constructor(
    private readonly post: (body: string) => Promise<PartReply>,
    private readonly opening: Choice & { file: SentFile },
    private readonly onRejected: (rejection: Rejection) => void,
  ) {}

  async add(rows: FileRow[]): Promise<void> {
    for (const row of rows) {
      if (this.queue.length >= this.partRows || this.characters >= PART_CHARACTERS) await this.dispatch(false);
      const text = JSON.stringify(row);
      this.queue.push(text);
      this.characters += text.length;
    }
  }

  /** Unless the file was read to its end, the upload is left partial. */
  async finish(isWhole = true): Promise<void> {
    if (isWhole || this.queue.length > 0) await this.dispatch(isWhole);
    await this.inFlight;
  }

  private async dispatch(last: boolean): Promise<void> {
    await this.inFlight;
    this.inFlight = this.send(this.queue, last);
    // Its failure is met at the next wait, and must not end the process before then.
    this.inFlight.catch(() => {});
    [this.queue, this.characters] = [[], 0];
  }

  private async send(rows: string[], last: boolean): Promise<void> {
    const { sent } = this;
    try {
      const head = JSON.stringify({ ...this.opening, token: this.token, upload: sent.upload ?? undefined, last });
      const reply = await this.post(`${head.slice(0, -1)},"rows":[${rows.join(",")}]}`);
      for (const count of ["accepted", "updated", "duplicates", "conflicts", "counting"] as const)
        sent[count] += reply[count];
      Object.assign(sent, { upload: reply.upload, overlaps: reply.overlaps, moves: reply.moves });
      sent.replaced.push(...reply.replaced);
      for (const rejection of reply.rejected) this.onRejected(rejection);
    } catch (error) {
      if (!isAppError(error) || error.kind !== "too_large" || rows.length <= 1) throw error;
      // This server's limits are lower than the defaults.
      const half = Math.ceil(rows.length / 2);
      this.partRows = Math.min(this.partRows, half);
      await this.send(rows.slice(0, half), false);
      await this.send(rows.slice(half), last);
    }
  }
}
