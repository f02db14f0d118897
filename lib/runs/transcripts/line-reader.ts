import { fields, parsed, type TurnReader } from "./event";
import { FORMATS, formatOf, type TranscriptFormat } from "./formats";
import { tell } from "./story";
import { sumUsage, type Turn, type Usage } from "./turn";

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

/** Takes a transcript line by line, and tells its format from them unless given. */
export class LineReader {
  lines = 0;
  private reader?: TurnReader;
  private readonly unreadable: Transcript["unreadable"] = { count: 0, lines: [] };

  constructor(
    public format?: TranscriptFormat,
    private readonly withStories = false,
  ) {}

  get turns(): Turn[] {
    return this.reader?.turns ?? [];
  }

  read(line: string): void {
    this.lines++;
    const trimmed = line.trim();
    const json = trimmed.endsWith(",") ? trimmed.slice(0, -1) : trimmed;
    if (json === "") return;
    this.take(/^[[{]/.test(json) ? parsed(json) : undefined, this.lines);
  }

  /** `value` is undefined where what starts on that line is not JSON. */
  take(value: unknown, line: number): void {
    if (value === undefined && this.unreadable.count++ < MOST_LINES_NAMED) this.unreadable.lines.push(line);
    // `--output-format json` gives the same events as one array.
    for (const event of Array.isArray(value) ? value.map(fields) : [fields(value)]) {
      this.format ??= formatOf(event);
      this.reader ??= this.format && FORMATS[this.format].reader();
      this.reader?.read(event);
      const turn = this.withStories && this.turns.at(-1);
      if (turn) tell(turn, event);
    }
  }

  /** Null where no line was of a known format. */
  transcript(): Transcript | null {
    const { format, turns, unreadable } = this;
    const totals = sumUsage(turns.flatMap(({ requests }) => requests));
    return format ? { format, agent: FORMATS[format].agent, turns, totals, unreadable } : null;
  }
}
