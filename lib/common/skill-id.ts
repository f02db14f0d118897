import { quote } from "./text";

export const LOCAL_OWNER = "local";
const MAX_LENGTH = 200;

/** What a log or a call wrote: `owner/name`, `plugin:name` or a bare name. */
export type SkillName =
  { form: "id" | "plugin"; owner: string; name: string; key: string } | { form: "bare"; name: string; key: string };

/** The form in which ids, owners and aliases are compared. */
export function foldCase(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

export function parseSkillName(written: string): SkillName {
  const text = written.trim().normalize("NFC");
  const key = foldCase(text);
  const slash = text.indexOf("/");
  const cut = slash >= 0 ? slash : text.indexOf(":");
  if (cut < 0) return { form: "bare", name: text, key };
  return { form: slash >= 0 ? "id" : "plugin", owner: text.slice(0, cut), name: text.slice(cut + 1), key };
}

/** Why the text cannot name a skill, or null when it can. */
export function skillNameProblem(text: string): string | null {
  if (text.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(text)) return null;
  if (/[\p{Cc}\p{Bidi_Control}]/u.test(text)) return `${quote(text)} holds a control character`;
  const parsed = parseSkillName(text);
  const parts = parsed.form === "bare" ? [parsed.name] : [parsed.owner, parsed.name];
  const unusable = parts.some((part) => /^\.{0,2}$/.test(part) || part !== part.trim());
  return unusable ? `${quote(text)} is not owner/name, plugin:name or a name` : null;
}

export function ownerOf(slug: string): string {
  return slug.slice(0, slug.indexOf("/"));
}

/** What follows the owner. A bare name is its own name. */
export function nameOf(slug: string): string {
  return slug.slice(slug.indexOf("/") + 1);
}

/** The skill's page. Under `/api/v1` the same path is its resource. */
export function skillPath(slug: string): string {
  return `/skills/${encodeURIComponent(ownerOf(slug))}/${encodeURIComponent(nameOf(slug))}`;
}
