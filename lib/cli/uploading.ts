import { type Command, InvalidArgumentError, Option } from "commander";
import { callApi, type Server } from "@/lib/client/client";
import { formatNumber, formatSigned } from "@/lib/common/format";
import { note, print, printTable } from "@/lib/common/terminal";
import { plural, quote } from "@/lib/common/text";
import type { Rejection } from "@/lib/decoding/raw-record";
import type { ColumnMap } from "@/lib/decoding/record-type";
import { overlapSentences } from "@/lib/uploads/reading/overlap-words";
import { PartSender, type Sent } from "@/lib/uploads/reading/part-sender";
import type { Choice, Moves, PartReply, SentFile, UploadListing } from "@/lib/uploads/schemas";

const RETRIES = 6;

export function uploadId(written: string): number {
  if (!/^[1-9]\d{0,8}$/.test(written)) throw new InvalidArgumentError("Give the upload's number.");
  return Number(written);
}

function addToMap(written: string, map: ColumnMap = {}): ColumnMap {
  const at = written.lastIndexOf("=");
  if (at < 1) throw new InvalidArgumentError('Write COLUMN=FIELD, like "Run date=at".');
  return { ...map, [written.slice(0, at).trim()]: written.slice(at + 1).trim() };
}

/** The flags of every command that sends a file as an upload. */
export function defineUploadFlags(command: Command): Command {
  return command
    .option(
      "--map <column=field>",
      "take a column for a field, or ignore it with COLUMN=; repeatable, and remembered",
      addToMap,
    )
    .option("--sheet <name>", "of a workbook (default: the one with the most known columns)")
    .option("--replace <upload>", "withdraw that upload as this file is stored", uploadId)
    .addOption(
      new Option("--add", "count every row as new, however like an earlier upload's it looks").conflicts("replace"),
    );
}

export async function ownUploads(server: Server): Promise<UploadListing[]> {
  return (await callApi<{ uploads: UploadListing[] }>(server, "/uploads", { query: { mine: true }, retries: RETRIES }))
    .uploads;
}

export function senderOf(
  server: Server,
  file: SentFile,
  { replace, add }: Choice,
  onRejected: (rejection: Rejection) => void,
): PartSender {
  const post = (body: string): Promise<PartReply> => callApi(server, "/uploads/parts", { body, retries: RETRIES });
  return new PartSender(post, { file, replace, add }, onRejected);
}

export function noteIgnored(name: string, ignored: string[]): void {
  if (ignored.length > 0)
    note(`${name}: ignored ${ignored.map(quote).join(", ")}. --map "COLUMN=FIELD" reads a column.`);
}

/** Says what became of a file, and names the flag for each other way to go. */
export function noteUpload(name: string, { upload, overlaps, conflicts, replaced, accepted, counting }: Sent): void {
  for (const overlap of overlaps) {
    const replace = overlap.id === null ? "" : `--replace ${overlap.id} puts this file in its place`;
    const add = overlap.rows + overlap.conflicts > 0 ? "--add counts this file's rows as new" : "";
    const ways = [replace, add].filter(Boolean).join("; ");
    note(`warning: ${name}: ${overlapSentences(overlap)}${ways && ` ${ways}.`}`);
  }
  if (conflicts > 0 && overlaps.every((overlap) => overlap.conflicts === 0))
    note(
      `warning: ${name}: ${plural(conflicts, "row")} refused for contradicting what is stored. --add counts this file's rows as new.`,
    );
  const instead = replaced.length > 0 ? `, in place of ${replaced.join(" and ")}` : "";
  const uncounted = accepted > 0 && counting === 0 ? " None of it counts today." : "";
  note(`${name}: upload ${upload}${instead}.${uncounted} \`skillgauge ingest --undo ${upload}\` takes it back.`);
}

export function printMoves({ globalP90, scores, deltas }: Moves): void {
  if (scores.length + deltas.length === 0) print("None of today's figures moves.");
  if (globalP90.before !== globalP90.after)
    print(`Global P90: ${formatNumber(globalP90.before)} to ${formatNumber(globalP90.after)}`);
  if (scores.length > 0) {
    const rows = scores.map(({ id, before, after, runsBefore, runsAfter }) => [
      id,
      ...[before, after, runsBefore, runsAfter].map((figure) => formatNumber(figure)),
    ]);
    printTable(["Skill", ">Score before", ">After", ">Runs before", ">After"], rows);
  }
  if (deltas.length > 0)
    printTable(
      ["Skill", ">Delta before", ">After"],
      deltas.map(({ id, before, after }) => [id, formatSigned(before?.delta), formatSigned(after?.delta)]),
    );
}
