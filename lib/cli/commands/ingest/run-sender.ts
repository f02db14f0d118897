import { callApi, type Server } from "@/lib/client/client";
import { isAppError } from "@/lib/common/errors";
import type { IntakeResult, Rejection } from "@/lib/decoding/raw-record";
import type { Placed } from "@/lib/decoding/record-type";
import type { ExecutionRecord } from "@/lib/runs/record";

const BATCH_RECORDS = 5000;
const RETRIES = 6;

export type FileRejection = Rejection & { file: string };

interface Queued {
  text: string;
  file: string;
  index: number;
  line?: number;
}

/** Sends runs in batches, in order, one in flight while the next is read. Every run has an id, so a retry is safe. */
export class RunSender {
  readonly counts = { accepted: 0, updated: 0, duplicates: 0 };
  private queue: Queued[] = [];
  private inFlight: Promise<void> = Promise.resolve();
  private batchRecords = BATCH_RECORDS;

  constructor(
    private readonly server: Server,
    private readonly onRejected: (rejection: FileRejection) => void,
  ) {}

  async add(file: string, runs: Placed<ExecutionRecord>[]): Promise<void> {
    for (const { value, index, line } of runs) {
      if (this.queue.push({ text: JSON.stringify(value), file, index, line }) >= this.batchRecords)
        await this.dispatch();
    }
  }

  async finish(): Promise<void> {
    await this.dispatch();
    await this.inFlight;
  }

  private async dispatch(): Promise<void> {
    await this.inFlight;
    this.inFlight = this.send(this.queue);
    // Its failure is met at the next wait, and must not end the process before then.
    this.inFlight.catch(() => {});
    this.queue = [];
  }

  private async send(batch: Queued[]): Promise<void> {
    if (batch.length === 0) return;
    try {
      const body = batch.map((run) => run.text).join("\n");
      const call = { body, contentType: "application/x-ndjson", query: { format: "jsonl" }, retries: RETRIES };
      const reply = await callApi<IntakeResult>(this.server, "/executions", call);
      for (const name of ["accepted", "updated", "duplicates"] as const) this.counts[name] += reply[name];
      for (const { index, field, message } of reply.rejected) {
        const { text: _, ...place } = batch[index] as Queued;
        this.onRejected({ ...place, field, message });
      }
    } catch (error) {
      if (!isAppError(error) || error.kind !== "too_large" || batch.length === 1) throw error;
      // This server's limits are lower than the defaults.
      const half = Math.ceil(batch.length / 2);
      this.batchRecords = Math.min(this.batchRecords, half);
      await this.send(batch.slice(0, half));
      await this.send(batch.slice(half));
    }
  }
}
