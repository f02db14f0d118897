import { readFrontMatter } from "@/lib/decoding/skills/front-matter";
import { readSkillDocument } from "@/lib/decoding/skills/skill-document";
import { isSpecName } from "@/lib/decoding/skills/spec-defects";

const FIELD = /^([A-Za-z_][\w-]*):([ \t]+)(\S.*?)([ \t]*\r?)$/;

/** Quotes the values that YAML misreads, and makes the name the folder's. Every other byte stays. */
export function mendFrontMatter(text: string, folder: string): string {
  const { defects, bodyLine, lineOfField } = readSkillDocument(Buffer.from(text), folder);
  const has = (...kinds: string[]): boolean => defects.some(({ kind }) => kinds.includes(kind));
  if (has("no-front-matter", "unclosed-front-matter")) return text;
  const lines = text.split("\n");
  const open = lines.findIndex((line) => line.trim() === "---");
  if (open < 0) return text;
  for (let first = open + 1; first < bodyLine - 2; first++) {
    const [, key, gap, value = ""] = FIELD.exec(lines[first] ?? "") ?? [];
    if (!key || /^(?:[>|][+\d-]*(?: +#.*)?|# .*)$/.test(value)) continue;
    let last = first;
    while (last + 1 < bodyLine - 2 && /^[ \t]+\S/.test(lines[last + 1] ?? "")) last++;
    const own = lines.slice(first, last + 1);
    const misread = defects.some(
      ({ kind, line }) => line === first + 1 && ["cut-by-comment", "hint-type", "field-type"].includes(kind),
    );
    if (!misread && !readFrontMatter(own.join("\n").replaceAll("\r", "")).fault) continue;
    const quoted = inQuotes(own.join("\n").slice(`${key}:${gap}`.length));
    if (quoted) lines.splice(first, own.length, ...`${key}:${gap}${quoted}`.split("\n"));
  }
  if (has("no-name", "bad-name", "name-mismatch") && isSpecName(folder)) {
    const name = readFrontMatter(`name: ${folder}`).fields.name === folder ? folder : `"${folder}"`;
    const at = lineOfField("name") - 1;
    const [, comment = "", end = ""] = /^name:.*?([ \t]+#.*?)?(\r?)$/.exec(lines[at] ?? "") ?? [];
    if (!lines.slice(open, bodyLine - 1).some((line) => /^["']?name["']?\s*:/.test(line)))
      lines.splice(open + 1, 0, `name: ${name}${lines[open]?.endsWith("\r") ? "\r" : ""}`);
    else if (lines[at]?.startsWith("name:") && !/^[ \t]+\S/.test(lines[at + 1] ?? ""))
      lines[at] = `name: ${name}${comment}${end}`;
  }
  return lines.join("\n");
}

/** Null for a value whose meaning is not plain: a list or mapping that spans lines, or a quotation left open. */
function inQuotes(written: string): string | null {
  const value = written.trimEnd();
  const wrapped = /^(["'])[\s\S]*\1$/.test(value);
  if ((/^[[{]/.test(value) && value.includes("\n")) || (/^["']/.test(value) && !value.includes(value.charAt(0), 1)))
    return null;
  const inner = wrapped ? value.slice(1, -1).replaceAll('\\"', '"') : value;
  return `"${inner.replace(/["\\]/g, "\\$&")}"${written.slice(value.length)}`;
}
