import { offThread } from "@/lib/common/off-thread";
import { decodeText } from "@/lib/decoding/skills/decode-text";

export const MOST_LINE_CHARS = 5000;
const PAGE = { lines: 1000, chars: 150_000 };
/** A smaller file is read sooner than a thread would start. */
const SMALL_BYTES = 256 * 1024;

export interface ShownLine {
  text: string;
  /** How many more characters the line has. */
  cut: number;
}

export interface SourcePage {
  lines: ShownLine[];
  /** The numbers of this page's first line and of the previous page's. */
  first: number;
  earlier: number | null;
  total: number;
}

export function shownLine(line: string): ShownLine {
  return { text: line.slice(0, MOST_LINE_CHARS), cut: Math.max(0, line.length - MOST_LINE_CHARS) };
}

/** The page of a text that holds `line`. Long lines make for short pages. */
export function sourcePage(text: string, line = 0): SourcePage {
  const lines = text.replace(/\n$/, "").split("\n");
  let [start, end, earlier] = [0, 0, null as number | null];
  for (;;) {
    for (let chars = 0; end < lines.length && end - start < PAGE.lines && chars < PAGE.chars; end++)
      chars += Math.min(lines[end]?.length ?? 0, MOST_LINE_CHARS);
    if (line <= end || end === lines.length) break;
    [earlier, start] = [start + 1, end];
  }
  return { lines: lines.slice(start, end).map(shownLine), first: start + 1, earlier, total: lines.length };
}

/** `text` is the whole file, where that is small. Null for a binary file. */
type Source = { page: SourcePage; text?: string } | null;

export const readSourcePage = offThread(
  { name: "source", seconds: 20 },
  ({ bytes, line }: { bytes: Uint8Array; line?: number }): Source => {
    const text = decodeText(bytes)?.text;
    if (text === undefined) return null;
    return { page: sourcePage(text, line), text: text.length <= SMALL_BYTES ? text : undefined };
  },
);

export async function sourceOf(bytes: Uint8Array, line?: number): Promise<Source> {
  return (bytes.length <= SMALL_BYTES ? readSourcePage.here : readSourcePage)({ bytes, line });
}
