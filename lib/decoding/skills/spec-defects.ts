import type { Fields } from "./front-matter";

export type DefectKind =
  | "line-endings"
  | "encoding"
  | "no-front-matter"
  | "late-front-matter"
  | "unclosed-front-matter"
  | "invalid-yaml"
  | "no-name"
  | "bad-name"
  | "name-mismatch"
  | "no-description"
  | "long-field"
  | "field-type"
  | "cut-by-comment"
  | "hint-type"
  | "self-rating";

export interface Defect {
  kind: DefectKind;
  line: number;
  message: string;
}

export function defect(kind: DefectKind, line: number, message: string): Defect {
  return { kind, line, message };
}

const LONGEST = { description: 1024, compatibility: 500 };

export function fieldDefects(fields: Fields, folder: string, lineOf: (key: string) => number): Defect[] {
  const defects: Defect[] = [];
  const add = (kind: DefectKind, key: string, message: string): number =>
    defects.push(defect(kind, lineOf(key), message));
  const name = typeof fields.name === "object" ? "" : String(fields.name ?? "").normalize("NFKC");
  const shown = JSON.stringify(name.slice(0, 80));
  if (!name) add("no-name", "name", "The front matter has no name.");
  else if (!isSpecName(name))
    add("bad-name", "name", `The name ${shown} is not 1 to 64 lower-case letters, digits and single hyphens.`);
  else if (name !== folder.normalize("NFKC"))
    add("name-mismatch", "name", `The name ${shown} differs from its folder, "${folder}".`);

  if (!fields.description || (typeof fields.description === "string" && !fields.description.trim())) {
    add("no-description", "description", "The front matter has no description.");
  }
  for (const [key, longest] of Object.entries(LONGEST)) {
    const value = fields[key];
    const length = typeof value === "string" ? [...value.trim()].length : 0;
    if (value && typeof value !== "string") add("field-type", key, `The ${key} is not plain text.`);
    if (length > longest)
      add("long-field", key, `The ${key} is too long: ${length} characters, over the limit of ${longest}.`);
  }
  const hint = fields["argument-hint"];
  if (hint && typeof hint === "object") {
    const read = Array.isArray(hint) ? "a list" : "a mapping";
    add("hint-type", "argument-hint", `YAML reads the argument-hint as ${read}, which some clients refuse there.`);
  }
  const claims = Object.keys({ ...fields, ...(typeof fields.metadata === "object" && fields.metadata) });
  const claim = claims.find((key) => /^eval[_-]/i.test(key));
  if (claim) add("self-rating", claim, "The eval_* keys are ignored: a skill cannot rate itself.");
  return defects;
}

export function isSpecName(name: string): boolean {
  return name.length <= 64 && name === name.toLowerCase() && /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(name);
}
