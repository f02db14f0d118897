import { randomUUID } from "node:crypto";
import { readdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { findServer } from "@/lib/client/client";
import { note } from "@/lib/common/terminal";
import type { ExecutionRecord } from "@/lib/runs/record";
import { parsed } from "@/lib/runs/transcripts/event";
import { readIfThere, replaceFile } from "./files";
import { sendUses } from "./send-uses";

const FILES_PER_CALL = 200;

/** How long to wait for the server. A distant or busy one may need longer than usual. */
export function patienceMs(usual: number): number {
  const given = process.env.SKILLGAUGE_WAIT_MS ?? "";
  return /^[1-9]\d{0,6}$/.test(given) ? Number(given) : usual;
}

/** Runs on their way to the server, a file for each call. All have ids, so two processes may send the same one. */
export class Outbox {
  constructor(private readonly folder: string) {}

  async put(records: ExecutionRecord[]): Promise<void> {
    if (records.length > 0)
      await replaceFile(path.join(this.folder, `${Date.now()}-${randomUUID()}.json`), JSON.stringify(records));
  }

  /** Sends the latest of what waits, and gives the ids that were refused. If this throws, the runs go on waiting. */
  async send(timeoutMs: number): Promise<Set<unknown>> {
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => name.endsWith(".json"));
    const files = names
      .sort()
      .slice(-FILES_PER_CALL)
      .map((name) => path.join(this.folder, name));
    const records: ExecutionRecord[] = [];
    for (const file of files) {
      const held = parsed((await readIfThere(file)) ?? "[]");
      if (Array.isArray(held)) for (const record of held) records.push(record);
      else await rename(file, `${file}.damaged`);
    }
    const { rejected } =
      records.length > 0 ? await sendUses(await findServer("reporter"), records, { timeoutMs }) : { rejected: [] };
    for (const { index, field, message } of rejected)
      note(`skillgauge: the run of ${records[index]?.skill} was refused: ${field}: ${message}`);
    await Promise.all(files.map((file) => rm(file, { force: true })));
    return new Set(rejected.map(({ index }) => records[index]?.id));
  }
}
