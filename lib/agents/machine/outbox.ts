import { randomUUID } from "node:crypto";
import { appendFile, readdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { isAppError, messageOf } from "@/lib/common/errors";
import { note } from "@/lib/common/terminal";
import { fields, parsed } from "@/lib/runs/transcripts/event";
import type { Sightings } from "../uses/sighting";
import { readIfThere, replaceFile } from "./files";
import { sendUses } from "./send-uses";

const FILES_PER_BATCH = 200;

/** Everything in one is safe to send twice, so two processes need no lock. */
export interface Parcel extends Partial<Sightings> {
  /** MCP tools to call once the uses are in. */
  calls?: { name: string; input: object; deployment?: string }[];
}

/** The first release queued bare lists of runs. */
function parcelIn(json: string): Parcel | undefined {
  const held = parsed(json);
  if (Array.isArray(held)) return { uses: held };
  const lists = Object.values(fields(held));
  return lists.length > 0 && lists.every(Array.isArray) ? (held as Parcel) : undefined;
}

/** What is on its way to the server, a file for each parcel. Nothing leaves it until the server has answered for it. */
export class Outbox {
  /** Parcels that the disk would not take. */
  private readonly unsaved: Parcel[] = [];
  readonly refusedFile: string;

  constructor(private readonly folder: string) {
    this.refusedFile = path.join(folder, "refused.jsonl");
  }

  /** Gives the reason if it could not be written. This process then still tries to send it. */
  async put(parcel: Parcel): Promise<string | undefined> {
    try {
      await replaceFile(path.join(this.folder, `${Date.now()}-${randomUUID()}.json`), JSON.stringify(parcel));
    } catch (error) {
      this.unsaved.push(parcel);
      return messageOf(error);
    }
  }

  async waiting(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map((name) => path.join(this.folder, name));
  }

  /** Sends all that waits, oldest first. If this throws, the rest goes on waiting. */
  async send(timeoutMs: number): Promise<void> {
    const files = await this.waiting();
    while (files.length > 0 || this.unsaved.length > 0) {
      const [batch, parcels] = [files.splice(0, FILES_PER_BATCH), [] as Parcel[]];
      for (const file of batch) {
        const parcel = parcelIn((await readIfThere(file)) ?? "[]");
        if (parcel) parcels.push(parcel);
        else await rename(file, `${file}.damaged`).catch(() => {});
      }
      const unsaved = files.length === 0 ? [...this.unsaved] : [];
      await this.deliver(await findServer("reporter"), [...parcels, ...unsaved], timeoutMs);
      for (const parcel of unsaved) this.unsaved.splice(0, this.unsaved.indexOf(parcel) + 1);
      await Promise.all(batch.map((file) => rm(file, { force: true })));
    }
  }

  private async deliver(server: Server, parcels: Parcel[], timeoutMs: number): Promise<void> {
    const uses = parcels.flatMap((parcel) => parcel.uses ?? []);
    const { rejected } = await sendUses(
      server,
      uses,
      { timeoutMs },
      parcels.flatMap((parcel) => parcel.failedLoads ?? []),
    );
    for (const { index, field, message } of rejected) await this.setAside(uses[index], `${field}: ${message}`);
    for (const call of parcels.flatMap((parcel) => parcel.calls ?? [])) {
      await callApi(server, `/tools/${call.name}`, {
        json: call.input,
        query: { deployment: call.deployment },
        timeoutMs,
      }).catch((error) => {
        if (!isAppError(error) || !["invalid", "not_found", "conflict"].includes(error.kind)) throw error;
        return this.setAside(call.input, error.message);
      });
    }
  }

  /** Sending it again would not help, and would hold up the rest. */
  private async setAside(sent: unknown, reason: string): Promise<void> {
    note(`skillgauge: a run was refused: ${reason}`);
    await appendFile(this.refusedFile, `${JSON.stringify({ reason, sent })}\n`, { mode: 0o600 }).catch(() => {});
  }
}
