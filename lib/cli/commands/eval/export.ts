import { createWriteStream } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { findServer, send } from "@/lib/client/client";
import { plain, print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";

const NEWLINE = 10;

/** Writes beside the file and renames, so that a broken download leaves no half of a data set. Counts the lines. */
async function save(response: Response, file: string): Promise<number> {
  let lines = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
      for (const byte of piece) if (byte === NEWLINE) lines++;
      yield piece;
    }
  }
  await mkdir(path.dirname(file), { recursive: true });
  await pipeline(counted, createWriteStream(`${file}.part`));
  await rename(`${file}.part`, file);
  return lines;
}

export function defineExport(command: Command): void {
  command
    .description("Write trusted tasks and trials as a data set that `eval import` reads")
    .argument("<folder>", "gets tasks.jsonl and trials.jsonl")
    .option("--skill <id>", "only this skill's")
    .option("--json", "print the counts as JSON")
    .action(async (folder: string, { skill, json }: { skill?: string; json?: boolean }) => {
      const server = await findServer();
      const fetchAll = async (kind: string): Promise<number> =>
        save(await send(server, `/${kind}`, { query: { skill } }), path.join(folder, `${kind}.jsonl`));
      const [tasks, trials] = [await fetchAll("tasks"), await fetchAll("trials")];
      if (json) printJson({ folder, tasks, trials });
      else print(plain(`Wrote ${plural(tasks, "task")} and ${plural(trials, "trial")} to ${folder}.`));
    });
}
