import { isDeepStrictEqual } from "node:util";
import { applyPatch, createTwoFilesPatch, diffWordsWithSpace, FILE_HEADERS_ONLY } from "diff";
import { stringify } from "yaml";
import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { quote, storable } from "@/lib/common/text";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import { readSkillDocument, type SkillDocument } from "@/lib/decoding/skills/skill-document";
import { digestOfFiles, MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import type { Subject } from "../subject";
import type { Target } from "./schemas";

export const MOST_EDITS = 4;
export const MOST_CHANGED_CHARS = 2000;
export const MOST_DESCRIPTION_CHARS = 1024;

export interface Edit {
  /** Empty to add to the end. */
  find: string;
  replace: string;
}

type Skill = Pick<Subject, "name" | "files">;

/** Claude Code runs these when it loads a skill, so they are scripts. */
const RUN_ON_LOAD = /!`[^`]+`|```![\s\S]*?(?:```|$)/g;

const refuse = (why: string): AppError => new AppError("invalid", why);

export const mainBytes = ({ files }: Pick<Subject, "files">): Buffer =>
  Buffer.from(files.find(({ path }) => path === MAIN_FILE)?.bytes ?? []);

/** SKILL.md with LF line ends, and the way back to its own form. */
function opened(skill: Skill): { text: string; document: SkillDocument; restore(text: string): string } {
  const bytes = mainBytes(skill);
  const { text = "", crlf, encoding } = decodeText(bytes) ?? {};
  const mark = encoding === "UTF-8 with a byte-order mark" ? "\uFEFF" : "";
  const restore = (lines: string): string => mark + (crlf ? lines.replaceAll("\n", "\r\n") : lines);
  if (!bytes.equals(Buffer.from(restore(text))))
    throw refuse(`The SKILL.md of ${skill.name} is not UTF-8 with one kind of line end. Save it so, and try again.`);
  return { text, document: readSkillDocument(bytes, skill.name), restore };
}

/** The text that a proposer may edit. Throws if an edit of it could not be written back exactly. */
export function editableText(skill: Skill, target: Target): string {
  const { document } = opened(skill);
  if (target === "instructions") return document.body;
  if ("description" in document.fields) return document.description;
  throw refuse(`The SKILL.md of ${skill.name} has no description in its front matter. Give it one first.`);
}

function edited(text: string, edits: Edit[]): string {
  if (edits.length > MOST_EDITS) throw refuse(`It makes over ${MOST_EDITS} edits.`);
  let result = text;
  for (const edit of edits) {
    const [find, replace] = [edit.find, edit.replace].map((part) => storable(part).replace(/\r\n?/g, "\n")) as [
      string,
      string,
    ];
    const at = result.indexOf(find);
    if (!find) result = `${result.trimEnd()}\n\n${replace.trim()}\n`;
    else if (at < 0) throw refuse(`It replaces ${quote(find)}, which is not in the text that it may edit.`);
    else if (result.includes(find, at + 1)) throw refuse(`It replaces ${quote(find)}, which is there more than once.`);
    else result = result.slice(0, at) + replace + result.slice(at + find.length);
  }
  return result;
}

function checkSize(before: string, after: string): void {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGED_CHARS });
  const changed = changes?.flatMap(({ added, removed, value }) => (added || removed ? value : [])).join("");
  if (changed === undefined || changed.length > MOST_CHANGED_CHARS)
    throw refuse(`It changes over ${formatNumber(MOST_CHANGED_CHARS)} characters.`);
  if (!changed.trim()) throw refuse("It changes nothing.");
}

function withDescription(text: string, { lineOfField, bodyLine }: SkillDocument, description: string): string {
  if (!description || description.length > MOST_DESCRIPTION_CHARS)
    throw refuse(`A description must have 1 to ${formatNumber(MOST_DESCRIPTION_CHARS)} characters.`);
  if (description.includes("---"))
    throw refuse('It holds "---", which some clients take for the end of the front matter.');
  const [lines, first] = [text.split("\n"), lineOfField("description") - 1];
  let last = first;
  for (let at = first + 1; at < bodyLine - 2 && !/^\S/.test(lines[at] ?? ""); at++) if (lines[at]?.trim()) last = at;
  // Quoted only if it was, or must be, so that the diff shows little but the edit.
  const wasQuoted = /^description:\s*"/.test(lines[first] ?? "");
  const value = wasQuoted ? JSON.stringify(description) : stringify(description, { lineWidth: 0 }).trimEnd();
  return lines.toSpliced(first, last - first + 1, `description: ${value}`).join("\n");
}

/** The edits as a patch of SKILL.md. Throws, with the reason, if they are large or reach outside the target. */
export function patchOf(skill: Skill, target: Target, edits: Edit[]): string {
  const { text, document, restore } = opened(skill);
  const [before, isBody] = [editableText(skill, target), target === "instructions"];
  const after = isBody ? edited(before, edits) : edited(before, edits).replace(/\s+/g, " ").trim();
  checkSize(before, after);
  const whole = isBody ? text.slice(0, text.length - before.length) + after : withDescription(text, document, after);
  // Read as a client would, since text in the body of a file without front matter could make some.
  const { fields, body } = readSkillDocument(Buffer.from(whole), skill.name);
  const meant = isBody ? [document.fields, after] : [{ ...document.fields, description: after }, document.body];
  if (!isDeepStrictEqual([fields, body], meant)) throw refuse(`It would change more than the ${target}.`);
  if (!isDeepStrictEqual(text.match(RUN_ON_LOAD), whole.match(RUN_ON_LOAD)))
    throw refuse("It changes a command that runs when the skill loads.");
  const [from, to] = [`a/${MAIN_FILE}`, `b/${MAIN_FILE}`];
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(from, to, restore(text), restore(whole), undefined, undefined, options);
}

/** Only SKILL.md is ever touched. */
export function patchedFiles(files: SkillFile[], patch: string): SkillFile[] {
  const text = applyPatch(mainBytes({ files }).toString(), patch, { autoConvertLineEndings: false });
  if (text === false) throw new AppError("conflict", "The patch does not fit this SKILL.md.");
  return files.map((file) => (file.path === MAIN_FILE ? { ...file, bytes: Buffer.from(text) } : file));
}

export function patched(subject: Subject, patch: string): Subject {
  const files = patchedFiles(subject.files, patch);
  const { description } = readSkillDocument(mainBytes({ files }), subject.name);
  return { ...subject, files, description, digest: digestOfFiles(files) };
}
