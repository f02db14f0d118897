import { sendUses } from "@/lib/agents/machine/send-uses";
import type { FailedLoad, Sighting } from "@/lib/agents/uses/sighting";
import { noteUpload, ownUploads, senderOf } from "@/lib/cli/uploading";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { parseDay, windowStart } from "@/lib/common/days";
import { note } from "@/lib/common/terminal";
import type { Recall } from "@/lib/decoding/columns";
import type { IntakeResult, Rejection } from "@/lib/decoding/raw-record";
import type { Aggregation } from "@/lib/runs/aggregation/request-aggregation";
import type { ExecutionRecord } from "@/lib/runs/record";
import type { Sent } from "@/lib/uploads/reading/part-sender";
import { recallFrom } from "@/lib/uploads/reading/remembered-map";
import type { Choice, FileRow, SentFile } from "@/lib/uploads/schemas";

const RETRIES = 6;

export type FileRejection = Rejection & { file: string };

/** Where `ingest` puts what it reads. */
export interface Destination {
  counts: Omit<IntakeResult, "rejected">;
  /** One for each log. */
  uploads: Sent[];
  /** What was said of earlier files' columns. */
  recall(): Promise<Recall | undefined>;
  addLog(name: string, file: SentFile, batches: AsyncIterable<FileRow[]>): Promise<void>;
  /** Gives the ids of those that still have no outcome. */
  addUses(
    file: string,
    runs: Sighting[],
    failedLoads: FailedLoad[],
    options?: { uncounted: boolean },
  ): Promise<string[]>;
  awaitScores(): Promise<void>;
}

async function awaitScores(server: Server): Promise<void> {
  // A long aggregation outlasts fetch's patience, and asking again picks it up where it is.
  const { asOf, latestDay } = await callApi<Aggregation>(server, "/aggregations", {
    method: "POST",
    query: { only: "scores" },
    retries: RETRIES,
  });
  if (latestDay && (parseDay(latestDay) ?? 0) < windowStart(parseDay(asOf) ?? 0)) {
    note(
      `Every counted run is older than 90 days, so today has no scores. See \`skillgauge top --as-of ${latestDay}\` or ${server.url}/?asOf=${latestDay}`,
    );
  }
}

export async function toServer(reject: (rejection: FileRejection) => void, choice: Choice): Promise<Destination> {
  const server = await findServer();
  // A data folder restored from a backup has no admin key, and transcripts need none.
  const reader = server.key ? server : await findServer("reporter");
  // Fails at once, before any reading, if the server is away.
  await callApi(reader, "/skills", { query: { limit: 1 } });
  const counts = { accepted: 0, updated: 0, duplicates: 0 };
  const uploads: Sent[] = [];
  let recalled: Recall | undefined;
  let reporter: Server | undefined;
  return {
    counts,
    uploads,
    async recall() {
      // Without a key no log can be sent, but a folder of transcripts still can.
      if (server.key) recalled ??= recallFrom(await ownUploads(server), "runs");
      return recalled;
    },
    async addLog(name, file, batches) {
      // Of several files, the first takes the replaced upload's place.
      const own = { add: choice.add, replace: uploads.length === 0 ? choice.replace : undefined };
      const sender = senderOf(server, file, own, (rejection) => reject({ file: name, ...rejection }));
      try {
        for await (const rows of batches) await sender.add(rows);
        await sender.finish();
      } catch (error) {
        // What was read before the file failed is still sent, unless it would displace a whole upload.
        if (!own.replace) await sender.finish(false).catch(() => {});
        const { upload } = sender.sent;
        if (upload)
          note(`${name}: upload ${upload} is partial. The same command finishes it; --undo ${upload} takes it back.`);
        throw error;
      }
      for (const count of ["accepted", "updated", "duplicates"] as const) counts[count] += sender.sent[count];
      uploads.push(sender.sent);
      noteUpload(name, sender.sent);
    },
    async addUses(file, runs, failedLoads, options) {
      // Ids are one key's, so a use that a hook has already sent must go under the hook's key.
      reporter ??= await findServer("reporter");
      const reply = await sendUses(reporter, runs, { retries: RETRIES }, failedLoads);
      if (!options?.uncounted)
        for (const name of ["accepted", "updated", "duplicates"] as const) counts[name] += reply[name];
      for (const rejection of reply.rejected) reject({ file, ...rejection });
      return reply.undecided;
    },
    awaitScores: () => awaitScores(reader),
  };
}

/** For `--dry-run`: each record is shown as it would be sent, and no server is called. */
export function toViewer(
  show: (record: ExecutionRecord) => void,
  reject: (rejection: FileRejection) => void,
): Destination {
  return {
    counts: { accepted: 0, updated: 0, duplicates: 0 },
    uploads: [],
    recall: async () => undefined,
    async addLog(file, _, batches) {
      for await (const rows of batches) {
        for (const row of rows) {
          if ("record" in row) show(row.record as ExecutionRecord);
          else reject({ file, index: row.index, line: row.line, field: row.field, message: row.message });
        }
      }
    },
    async addUses(_, runs) {
      for (const run of runs) show(run);
      return runs.flatMap(({ id, success }) => (id && success === null ? [id] : []));
    },
    awaitScores: async () => {},
  };
}
