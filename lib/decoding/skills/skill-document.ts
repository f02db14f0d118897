import { AppError } from "@/lib/common/errors";
import { decodeText } from "./decode-text";
import { type Fields, readFrontMatter } from "./front-matter";
import { type Defect, defect, fieldDefects } from "./spec-defects";

export interface SkillDocument {
  fields: Fields;
  /** From the front matter or, failing that, the first paragraph. */
  description: string;
  body: string;
  /** The line of the file on which the body starts. */
  bodyLine: number;
  lineOfField: (key: string) => number;
  /** Ways in which it departs from the Agent Skills specification. It loads all the same. */
  defects: Defect[];
  /** Past the limit on nesting. An import refuses it; a version that is already stored must stay readable. */
  tooDeep: boolean;
}

/** Reads a SKILL.md leniently. Throws only when nothing can be recovered. */
export function readSkillDocument(bytes: Uint8Array, folder: string): SkillDocument {
  const decoded = decodeText(bytes);
  if (!decoded) throw new AppError("invalid", "SKILL.md is a binary file, not text.");
  if (!decoded.text.trim()) throw new AppError("invalid", "SKILL.md is empty.");
  if (decoded.text.startsWith("version https://git-lfs")) {
    throw new AppError("invalid", "SKILL.md is a Git LFS pointer. Run `git lfs pull` first.");
  }
  const lines = decoded.text.split("\n");
  const defects: Defect[] = [];
  if (decoded.crlf) defects.push(defect("line-endings", 1, "The file has CRLF (Windows) line endings."));
  if (decoded.encoding !== "UTF-8") defects.push(defect("encoding", 1, `The file's encoding is ${decoded.encoding}.`));

  const span = locateFrontMatter(lines, defects);
  const head = span ? lines.slice(span.start, span.end) : [];
  const { fields, fault } = readFrontMatter(head.join("\n"));
  const lineOfField = (key: string): number =>
    (span?.start ?? 0) +
    Math.max(
      head.findIndex((line) => line.startsWith(`${key}:`)),
      0,
    ) +
    1;
  if (span && fault) {
    const message = `The front matter is invalid YAML: ${fault.cause}. It was read one key at a time.`;
    defects.push(defect("invalid-yaml", span.start + fault.line, message));
  }
  if (span) defects.push(...fieldDefects(fields, folder, lineOfField));
  const written = /^description:[ \t]+([^\s"'>|[{].*)/.exec(lines[lineOfField("description") - 1] ?? "")?.[1] ?? "";
  // "# note", with a space, after a finished sentence or two spaces is a comment that was meant.
  const lost = /(?:^|[ \t])(#[^\s#].*)|[^\s.!?] (#.*)/.exec(written)?.slice(1).find(Boolean);
  if (lost && !textOf(fields.description).includes(lost.trim())) {
    const message = `" #" starts a YAML comment, so the description is cut short before ${JSON.stringify(lost.slice(0, 40).toWellFormed())}.`;
    defects.push(defect("cut-by-comment", lineOfField("description"), message));
  }

  const bodyStart = span ? span.end + 1 : 0;
  const body = lines.slice(bodyStart).join("\n");
  const description = textOf(fields.description) || firstParagraph(body);
  return { fields, description, body, bodyLine: bodyStart + 1, lineOfField, defects, tooDeep: fault?.tooDeep ?? false };
}

/** Whether only a person can call the skill up: no model is shown its description, or may choose it. */
export function isUserOnly({ fields }: SkillDocument): boolean {
  return /^(?:true|yes)$/i.test(textOf(fields["disable-model-invocation"]));
}

/** A field's value as text, whichever YAML type it came in. */
export function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "object") return String(value).replaceAll("\0", "").toWellFormed().trim();
  return Object.entries(value)
    .map(([key, inner]) => `${textOf(key)}: ${textOf(inner)}`)
    .join(", ");
}

function locateFrontMatter(lines: string[], defects: Defect[]): { start: number; end: number } | null {
  const isFence = (line: string): boolean => line.trimEnd() === "---";
  const open = lines.slice(0, 12).findIndex(isFence);
  const keyed = (line: string): boolean => /^(name|description)[ \t]*:/.test(line);
  if (open < 0 || (open > 0 && !lines.slice(open + 1, open + 4).some(keyed))) {
    const message = "The file has no front matter; its name comes from the folder and its description from the text.";
    defects.push(defect("no-front-matter", 1, message));
    return null;
  }
  if (open > 0)
    defects.push(defect("late-front-matter", open + 1, "The front matter does not start on the first line."));
  const close = lines.findIndex((line, index) => index > open && (isFence(line) || line === "..."));
  const heading = lines.findIndex((line, index) => index > open && /^#{1,6} /.test(line) && lines[index - 1] === "");
  // A rule further down the body is not the missing fence.
  const prose = (line: string): boolean => /^[^\s#-]/.test(line) && !/^[\w"'-]+[ \t]*:/.test(line);
  if (close > 0 && !(heading > 0 && lines.slice(heading, close).some(prose))) return { start: open + 1, end: close };
  defects.push(defect("unclosed-front-matter", open + 1, "The front matter has no closing --- line."));
  const blank = lines.findIndex((line, index) => index > open && line.trim() === "");
  return { start: open + 1, end: blank < 0 ? lines.length : blank };
}

function firstParagraph(body: string): string {
  const paragraphs = body.slice(0, 20_000).split(/\n[ \t]*\n/);
  const plain = paragraphs.map((text) => text.replace(/^#{1,6} .*$/gm, "").trim());
  const first = plain.find((text) => /^[\p{L}\d]/u.test(text)) ?? plain.find(Boolean) ?? "";
  return first.replace(/\s+/g, " ").slice(0, 1024).toWellFormed();
}
