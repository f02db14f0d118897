import { DAY_MS } from "@/lib/common/days";
import type { Turn } from "./turn";

/** One line of a transcript. Agents change their formats often, so every field is read for what it is, or left. */
export type Fields = Record<string, unknown>;

export interface TurnReader {
  /** Every turn so far, in order. */
  readonly turns: Turn[];
  read(event: Fields): void;
}

export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function amount(value: unknown): number {
  const number = typeof value === "string" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) && number > 0 ? number : 0;
}

export function count(value: unknown): number {
  return Math.round(amount(value));
}

/** ISO 8601 or milliseconds, as agents write them. A time that the server would refuse is no time. */
export function time(value: unknown): number | undefined {
  const at = typeof value === "string" ? Date.parse(value) : value;
  return typeof at === "number" && at > Date.UTC(2000, 0) && at < Date.now() + DAY_MS ? at : undefined;
}

/** A message's content as blocks, whether it came as a list or as plain text. */
export function blocks(content: unknown): Fields[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.map(fields) : [];
}

export function textOf(content: unknown): string {
  return blocks(content)
    .map((block) => text(block.text) ?? "")
    .join("\n");
}

export function parsed(json: unknown): unknown {
  try {
    return typeof json === "string" ? JSON.parse(json) : json;
  } catch {
    return undefined;
  }
}
