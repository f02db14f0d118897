import { sendUses } from "@/lib/agents/machine/send-uses";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { parseDay, windowStart } from "@/lib/common/days";
import { note } from "@/lib/common/terminal";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { Placed } from "@/lib/decoding/record-type";
import type { Aggregation } from "@/lib/runs/aggregation/request-aggregation";
import type { ExecutionRecord } from "@/lib/runs/record";
import { type FileRejection, RunSender } from "./run-sender";

const RETRIES = 6;

/** Where `ingest` puts what it reads. */
export interface Destination {
  counts: Omit<IntakeResult, "rejected">;
  addLog(file: string, runs: Placed<ExecutionRecord>[]): Promise<void>;
  addUses(file: string, runs: ExecutionRecord[]): Promise<void>;
  finish(): Promise<void>;
  awaitScores(): Promise<void>;
}

async function awaitScores(server: Server): Promise<void> {
  // A long aggregation outlasts fetch's patience, and asking again picks it up where it is.
  const { asOf, latestDay } = await callApi<Aggregation>(server, "/aggregations", { method: "POST", retries: RETRIES });
  if (latestDay && (parseDay(latestDay) ?? 0) < windowStart(parseDay(asOf) ?? 0)) {
    note(
      `Every counted run is older than 90 days, so today has no scores. See \`skillgauge top --as-of ${latestDay}\` or ${server.url}/?asOf=${latestDay}`,
    );
  }
}

export async function toServer(reject: (rejection: FileRejection) => void): Promise<Destination> {
  const server = await findServer();
  // A data folder restored from a backup has no admin key, and transcripts need none.
  const reader = server.key ? server : await findServer("reporter");
  // Fails at once, before any reading, if the server is away.
  await callApi(reader, "/skills", { query: { limit: 1 } });
  const sender = new RunSender(server, reject);
  let reporter: Server | undefined;
  return {
    counts: sender.counts,
    addLog: (file, runs) => sender.add(file, runs),
    async addUses(file, runs) {
      // Ids are one key's, so a use that a hook has already sent must go under the hook's key.
      reporter ??= await findServer("reporter");
      const reply = await sendUses(reporter, runs, { retries: RETRIES });
      for (const name of ["accepted", "updated", "duplicates"] as const) sender.counts[name] += reply[name];
      for (const rejection of reply.rejected) reject({ file, ...rejection });
    },
    finish: () => sender.finish(),
    awaitScores: () => awaitScores(reader),
  };
}

/** For `--dry-run`: each record is shown as it would be sent, and no server is called. */
export function toViewer(show: (record: ExecutionRecord) => void): Destination {
  return {
    counts: { accepted: 0, updated: 0, duplicates: 0 },
    async addLog(_, runs) {
      for (const { value } of runs) show(value);
    },
    async addUses(_, runs) {
      for (const run of runs) show(run);
    },
    finish: async () => {},
    awaitScores: async () => {},
  };
}
