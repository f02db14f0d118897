import { sha256 } from "@/lib/common/digest";

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n[\s\S]*?\r?\n---[ \t]*(\r?\n|$)/;

export function withoutFrontMatter(document: string): string {
  return document.replace(FRONT_MATTER, "");
}

/** Names a skill's instructions, whatever their line endings and the blank lines around them. */
export function textDigestOf(instructions: string): string {
  return sha256(instructions.replaceAll("\r\n", "\n").trim());
}
