import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { DAY_MS } from "@/lib/common/days";
import { parsed } from "@/lib/runs/transcripts/event";
import { readIfThere, replaceFile } from "./files";

const KEPT_MS = 30 * DAY_MS;
const REST_MS = 60_000;

const ageOf = (file: string): Promise<number> =>
  stat(file).then(
    ({ mtimeMs }) => Date.now() - mtimeMs,
    () => Number.POSITIVE_INFINITY,
  );

/** What the hook remembers between turns. */
export class HookState {
  constructor(private readonly folder: string) {}

  /** The runs of one transcript that have been dealt with. */
  async handled(transcript: string): Promise<Set<unknown>> {
    const ids = parsed(await readIfThere(this.fileOf(transcript)));
    return new Set(Array.isArray(ids) ? ids : []);
  }

  async markHandled(transcript: string, ids: string[]): Promise<void> {
    await replaceFile(this.fileOf(transcript), JSON.stringify(ids));
    const folder = path.join(this.folder, "sessions");
    for (const file of (await readdir(folder)).map((name) => path.join(folder, name)))
      if ((await ageOf(file)) > KEPT_MS) await rm(file, { force: true });
  }

  /** A server that hangs is left alone for a minute, so that it costs one wait and not one a turn. */
  async isResting(): Promise<boolean> {
    return (await ageOf(path.join(this.folder, "resting"))) < REST_MS;
  }

  rest(): Promise<void> {
    return replaceFile(path.join(this.folder, "resting"), "");
  }

  private fileOf(transcript: string): string {
    return path.join(this.folder, "sessions", createHash("sha256").update(transcript).digest("hex").slice(0, 32));
  }
}
