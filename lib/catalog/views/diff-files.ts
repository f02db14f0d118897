import { type StructuredPatchHunk, structuredPatch } from "diff";
import { offThread } from "@/lib/common/off-thread";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import { MOST_LINE_CHARS } from "./source-page";

const MOST = { lines: 4000, chars: 300_000, ms: 1000 };

/** Each pair's differences; null where a file is binary, or the page has no room or time left for it. */
export const diffFiles = offThread({ name: "diff", seconds: 20 }, (pairs: [Uint8Array, Uint8Array][]) => {
  const deadline = performance.now() + MOST.ms;
  const room = { ...MOST };
  const hasRoom = (): boolean => room.lines >= 0 && room.chars >= 0;
  return pairs.map((pair): StructuredPatchHunk[] | null => {
    if (!hasRoom() || performance.now() > deadline) return null;
    const [old, now] = pair.map((bytes) => decodeText(bytes)?.text);
    if (old === undefined || now === undefined) return null;
    const hunks = structuredPatch("", "", old, now, "", "", { context: 3, timeout: 200 })?.hunks ?? null;
    for (const line of hunks?.flatMap(({ lines }) => lines) ?? []) {
      room.lines--;
      room.chars -= Math.min(line.length, MOST_LINE_CHARS);
    }
    return hasRoom() ? hunks : null;
  });
});
