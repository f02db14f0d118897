import { createHash } from "node:crypto";
import { foldCase } from "@/lib/common/skill-id";
import { type Bytes, decompressed } from "@/lib/decoding/decode";
import type { ExecutionRecord } from "./record";

/** Frozen: stored ids come from this list, so a change would count re-sent files twice. */
export function fingerprint(record: ExecutionRecord): string {
  const values = [
    foldCase(record.skill),
    record.source ?? "agent",
    record.success,
    Date.parse(record.at ?? ""),
    record.durationMs,
    record.inputTokens,
    record.outputTokens,
    record.model,
    record.agent,
    record.rating,
    record.reason,
    record.totalTokens,
    record.costUsd,
    record.version,
    record.deployment,
  ];
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 32);
}

/** Says how many times a fingerprint came before, and counts this one. */
export type Tally = (print: string) => number;

export function memoryTally(): Tally {
  const seen = new Map<string, number>();
  return (print) => {
    const place = seen.get(print) ?? 0;
    seen.set(print, place + 1);
    return place;
  };
}

/** The id of a record that has a time and no id: its values, and its place among identical records. */
export function derivedId(record: ExecutionRecord, tally: Tally): string {
  const print = fingerprint(record);
  return `auto-${print}-${tally(print)}`;
}

/** Names a file by its decompressed bytes. */
export async function fileDigest(source: Bytes): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of decompressed(source)) hash.update(piece);
  return hash.digest("hex").slice(0, 32);
}

/** The id of a file's record that has neither an id nor a time. The index too, since an array may sit on one line. */
export function idInFile(digest: string, { line, index }: { line?: number; index: number }): string {
  return `file-${digest}-${line}-${index}`;
}
