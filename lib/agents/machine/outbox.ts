import { randomUUID } from "node:crypto";
import { appendFile, mkdir, readdir, rename, rm } from "node:fs/promises";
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

async function parcelsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => path.join(folder, name));
}

async function moveParcels(from: string, to: string): Promise<void> {
  for (const file of await parcelsIn(from)) {
    await mkdir(to, { recursive: true, mode: 0o700 });
    await rename(file, path.join(to, path.basename(file))).catch((error: NodeJS.ErrnoException) => {
      // Another process has sent it meanwhile.
      if (error.code !== "ENOENT") throw error;
    });
  }
}

/** What is on its way to the server, a file for each parcel. Nothing leaves it until the server has answered for it. */
export class Outbox {
  /** Parcels that the disk would not take. */
  private readonly unsaved: Parcel[] = [];
  readonly refusedFile: string;

  constructor(
    private readonly folder: string,
    private readonly server = (): Promise<Server> => findServer("reporter"),
  ) {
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

  waiting(): Promise<string[]> {
    return parcelsIn(this.folder);
  }

  /** For a queue that no connection ties to one server: notes the one that did not take it. */
  async noteAddress(url: string): Promise<void> {
    await replaceFile(path.join(this.folder, "address"), url);
  }

  address(): Promise<string | undefined> {
    return readIfThere(path.join(this.folder, "address"));
  }

  /** Keeps all that waits from being sent, under the address of the server that it is for. */
  async holdFor(url: string): Promise<void> {
    await moveParcels(this.folder, this.heldFolder(url));
  }

  async release(url: string): Promise<void> {
    await moveParcels(this.heldFolder(url), this.folder);
  }

  /** The held files, by their server's address. */
  async held(): Promise<Map<string, string[]>> {
    const held = new Map<string, string[]>();
    for (const name of await readdir(this.heldFolder("")).catch(() => [])) {
      const files = await parcelsIn(path.join(this.heldFolder(""), name));
      if (files.length > 0) held.set(decodeURIComponent(name), files);
    }
    return held;
  }

  private heldFolder(url: string): string {
    return path.join(this.folder, "held", encodeURIComponent(url));
  }

  /** Sends all that waits, oldest first. If this throws, the rest goes on waiting. */
  async send(timeoutMs: number): Promise<void> {
    const files = await this.waiting();
    while (files.length > 0 || this.unsaved.length > 0) {
      // Before the files are read: `connect` holds them before it names another server.
      const server = await this.server();
      const [batch, parcels] = [files.splice(0, FILES_PER_BATCH), [] as Parcel[]];
      for (const file of batch) {
        const parcel = parcelIn((await readIfThere(file)) ?? "[]");
        if (parcel) parcels.push(parcel);
        else await rename(file, `${file}.damaged`).catch(() => {});
      }
      const unsaved = files.length === 0 ? [...this.unsaved] : [];
      await this.deliver(server, [...parcels, ...unsaved], timeoutMs);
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
