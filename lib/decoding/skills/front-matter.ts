import { parseDocument } from "yaml";
import { messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";

export type Fields = Record<string, unknown>;

export interface FrontMatter {
  fields: Fields;
  /** Why it is not valid YAML; `line` counts from the first line given. */
  fault?: { line: number; cause: string; tooDeep?: boolean };
}

const MAX_YAML_CHARS = 32 * 1024;
const KEY = /^([A-Za-z_][\w-]{0,63})[ \t]*:[ \t]*/;

/** Reads strict YAML where it can, and otherwise one top-level key at a time, so that one bad value loses no other. */
export function readFrontMatter(source: string): FrontMatter {
  const whole = parseMapping(source);
  if (!whole.fault) return whole;
  const entries = splitByKey(source).map(({ key, lines }, index): [string, unknown] => {
    const alone =
      index < 100 && source.length <= 4 * MAX_YAML_CHARS ? parseMapping(lines.join("\n")).fields[key] : undefined;
    return [key, alone ?? plainValue(lines)];
  });
  return { fields: Object.fromEntries(entries), fault: whole.fault };
}

function parseMapping(source: string): FrontMatter {
  const refuse = (cause: string, line = 1): FrontMatter => ({ fields: {}, fault: { line, cause } });
  const tooDeep = (): FrontMatter => ({
    fields: {},
    fault: { line: 1, cause: `it nests deeper than ${describeLimit("nesting", "levels")}`, tooDeep: true },
  });
  if (source.length > MAX_YAML_CHARS) return refuse("it is longer than 32 KiB");
  try {
    const document = parseDocument(source, { logLevel: "error", prettyErrors: false });
    if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) return tooDeep();
    const [error] = document.errors;
    if (error) {
      const colon = error.code === "BLOCK_AS_IMPLICIT_KEY";
      const cause = colon ? 'a value holds an unquoted ": "' : error.message.slice(0, 200);
      return refuse(cause, source.slice(0, error.pos[0]).split("\n").length);
    }
    const value: unknown = document.toJS({ maxAliasCount: 50 }) ?? {};
    if (typeof value !== "object" || Array.isArray(value)) return refuse("it is not a set of keys and values");
    if (nestsPast(value, limit("nesting"))) return tooDeep();
    return { fields: value as Fields };
  } catch (error) {
    return refuse(messageOf(error));
  }
}

function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsPast(inner, levels - 1));
}

function splitByKey(source: string): { key: string; lines: string[] }[] {
  const entries: { key: string; lines: string[] }[] = [];
  for (const line of source.split("\n")) {
    const key = KEY.exec(line)?.[1];
    if (key) entries.push({ key, lines: [line] });
    else entries.at(-1)?.lines.push(line);
  }
  return entries;
}

function plainValue(lines: string[]): string {
  const text = lines.map((line) => line.trim()).join(" ");
  return text
    .replace(KEY, "")
    .replace(/^[>|][+-]? /, "")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");
}
