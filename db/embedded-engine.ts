import { statfs } from "node:fs/promises";
import { PGlite, types } from "@electric-sql/pglite";
import { messageOf } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";

/** What Skillgauge and Drizzle use of PGlite. */
export type Engine = Pick<PGlite, "query" | "exec" | "transaction" | "close" | "Module">;

/** Recovery replays the log and then writes a checkpoint, which may need a new segment of 16 MiB. */
const ROOM_TO_RECOVER = 32 * 1024 * 1024;

/** PGlite's own conversions make a string of each byte, which takes seconds and gigabytes for a large file. */
const BYTEA = {
  parsers: {
    [types.BYTEA]: (hex: string) => {
      const bytes = new Uint8Array((hex.length - 2) / 2);
      Buffer.from(bytes.buffer).write(hex.slice(2), "hex");
      return bytes;
    },
  },
  serializers: { [types.BYTEA]: (bytes: Uint8Array) => `\\x${Buffer.from(bytes).toString("hex")}` },
};

/** The timer that reports a start's progress outlives the start, and fires every millisecond if the clock jumps weeks back. */
const START_PARAMS = [...PGlite.defaultStartParams, "-c", "log_startup_progress_interval=0"];

function stopped(cause: unknown): Error {
  return Object.assign(new Error(`The embedded database has stopped: ${messageOf(cause)}`), { code: "57P02" });
}

function isCrash(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || (error as { severity?: string } | null)?.severity === "PANIC";
}

/**
 * PostgreSQL exits when it cannot write its log, as on a full disk, and recovers at its next start. PGlite carries on
 * with broken state instead. This sends it nothing more after such a panic, and starts another once there is room.
 */
export class RestartingEngine implements Engine {
  private crash: Error | undefined;
  private restarting: Promise<void> | undefined;
  private client!: PGlite;

  private constructor(private readonly folder: string) {}

  static async open(folder: string): Promise<RestartingEngine> {
    const engine = new RestartingEngine(folder);
    await engine.start();
    return engine;
  }

  private async start(): Promise<void> {
    const client = await PGlite.create(this.folder, { ...BYTEA, startParams: START_PARAMS });
    await client.exec("set time zone 'UTC'");
    let crash: Error | undefined;
    // Every statement passes through one of these, those of a transaction and its rollback too.
    for (const method of ["execProtocol", "execProtocolStream"] as const) {
      const send = client[method].bind(client) as (...args: unknown[]) => Promise<never>;
      client[method] = async (...args: unknown[]): Promise<never> => {
        if (crash) throw crash;
        return send(...args).catch((err: unknown) => {
          if (!isCrash(err)) throw err;
          log.error({ err }, "the embedded database stopped; it restarts once the disk has room");
          crash = this.crash = stopped(err);
          const { FS } = client.Module;
          for (const file of (FS as unknown as { streams: (Parameters<typeof FS.close>[0] | null)[] }).streams)
            if (file && "nfd" in file) FS.close(file);
          throw crash;
        });
      };
    }
    [this.client, this.crash] = [client, undefined];
  }

  private async restart(): Promise<void> {
    const { bavail, bsize } = await statfs(this.folder);
    if (bavail * bsize < ROOM_TO_RECOVER) throw this.crash;
    await this.start().catch((error: unknown) => Promise.reject(stopped(error)));
    log.info("the embedded database has recovered");
  }

  private async live(): Promise<PGlite> {
    if (this.crash) {
      this.restarting ??= this.restart().finally(() => {
        this.restarting = undefined;
      });
      await this.restarting;
    }
    return this.client;
  }

  query: Engine["query"] = async (...args) => (await this.live()).query(...args);
  exec: Engine["exec"] = async (...args) => (await this.live()).exec(...args);
  transaction: Engine["transaction"] = async (work) => (await this.live()).transaction(work);

  get Module(): Engine["Module"] {
    return this.client.Module;
  }

  async close(): Promise<void> {
    if (!this.crash) await this.client.close();
  }
}
