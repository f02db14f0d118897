import { type Bytes, decoded, decompressed } from "@/lib/decoding/decode";
import { fields, parsed, type TurnReader } from "./event";
import { FORMATS, formatOf, type TranscriptFormat } from "./formats";
import { sumUsage, type Turn, type Usage } from "./turn";

const LINES_TO_TELL = 200;
/** A line may hold images. One longer still is skipped, so that any input takes bounded memory. */
const LONGEST_LINE = 32 * 2 ** 20;
/** Until the format is known a long line is more likely a whole log, which has a streaming reader of its own. */
const LONGEST_FIRST_LINE = 2 * 2 ** 20;
const MOST_LINES_NAMED = 5;

export interface Transcript {
  format: TranscriptFormat;
  agent: string;
  turns: Turn[];
  /** Of every turn, whether or not it used a skill. */
  totals: Usage;
  /** Lines that are not JSON: how many, and the first few. */
  unreadable: { count: number; lines: number[] };
}

async function* linesOf(source: Bytes, isKnown: () => boolean): AsyncGenerator<string[]> {
  let carried = "";
  for await (const piece of decoded(decompressed(source))) {
    const lines = piece.split("\n");
    lines[0] = carried.length > LONGEST_LINE ? carried : carried + lines[0];
    carried = lines.pop() ?? "";
    yield lines;
    if (carried.length > LONGEST_FIRST_LINE && !isKnown()) return;
  }
  yield [carried];
}

/** An agent's transcript or output stream, or null where its first lines are of no format known here. */
export async function readTranscript(source: Bytes, given?: TranscriptFormat): Promise<Transcript | null> {
  let format = given;
  let reader: TurnReader | undefined;
  let number = 0;
  const unreadable: Transcript["unreadable"] = { count: 0, lines: [] };
  for await (const lines of linesOf(source, () => format !== undefined)) {
    for (const line of lines) {
      if (++number > LINES_TO_TELL && !format) return null;
      const trimmed = line.trim();
      const json = trimmed.endsWith(",") ? trimmed.slice(0, -1) : trimmed;
      if (json === "") continue;
      const value = /^[[{]/.test(json) ? parsed(json) : undefined;
      if (value === undefined && unreadable.count++ < MOST_LINES_NAMED) unreadable.lines.push(number);
      // `--output-format json` gives the same events as one array.
      for (const event of [value].flat().map(fields)) {
        format ??= formatOf(event);
        reader ??= format && FORMATS[format].reader();
        reader?.read(event);
      }
    }
  }
  if (!format) return null;
  const turns = reader?.turns ?? [];
  const totals = sumUsage(turns.flatMap(({ requests }) => requests));
  return { format, agent: FORMATS[format].agent, turns, totals, unreadable };
}
