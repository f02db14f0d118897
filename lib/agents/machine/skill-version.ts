import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { type FoundSkill, findSkills } from "@/lib/decoding/skills/find-skills";
import { folderTree } from "@/lib/decoding/skills/folder-tree";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { text as asText } from "@/lib/runs/transcripts/event";
import { textDigestOf } from "@/lib/runs/transcripts/loaded-text";
import type { Use } from "@/lib/runs/transcripts/uses";
import type { Sighting } from "../uses/sighting";

/** What Claude Code fills in as it loads a skill. */
const PLACEHOLDER = /\$ARGUMENTS(?:\[\d+\])?|\$\d+|\$\{CLAUDE_\w+\}|!`[^`]*`/;

export interface Installed {
  digest: string;
  name?: string;
  body: string;
  files: SkillFile[];
  /** When SKILL.md, and the latest of the other files, were last written. */
  changedAt: { main: number; others: number };
}

/** A skill's folder as importing it would read it. Undefined where there is none, or it would be refused. */
export async function readInstalled(written: string): Promise<Installed | undefined> {
  try {
    const expanded = written.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, homedir());
    if (!path.isAbsolute(expanded)) return undefined;
    const folder = await realpath(expanded);
    const main = await stat(path.join(folder, MAIN_FILE));
    const { value } = await findSkills(await folderTree(folder)).next();
    const { digest, document, files } = value as FoundSkill;
    const others = await Promise.all(
      files.filter((file) => file.path !== MAIN_FILE).map((file) => stat(path.join(folder, file.path))),
    );
    return {
      digest,
      files,
      name: asText(document.fields.name),
      body: document.body,
      changedAt: { main: main.mtimeMs, others: Math.max(0, ...others.map(({ mtimeMs }) => mtimeMs)) },
    };
  } catch {
    return undefined;
  }
}

function isLoadedAs(body: string, loaded: string): boolean {
  const [pieces, text] = [
    body.replaceAll("\r\n", "\n").trim().split(PLACEHOLDER),
    loaded.replaceAll("\r\n", "\n").trim(),
  ];
  if (pieces.length === 1) return pieces[0] === text;
  let at = 0;
  for (const piece of pieces.map((whole) => whole.trim())) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.startsWith(pieces[0] ?? "") && text.endsWith(pieces.at(-1) ?? "");
}

/** Gives uses their versions, reading each folder once. */
export class VersionProver {
  private readonly folders = new Map<string, Promise<Installed | undefined>>();

  /** `isLive`: the use is of this very session, so where the transcript shows no text, files that have not been written since are the ones that loaded. */
  constructor(private readonly isLive = false) {}

  /**
   * The folder's digest if it still holds the text that was loaded, and no other file in it is newer than the use.
   * Otherwise a digest of that text, which the server may know.
   */
  async prove({
    activation: { folder, text, at = 0, execution },
  }: Use): Promise<Pick<Sighting, "version" | "textDigest">> {
    if (execution && text === undefined) return {};
    if (folder && !this.folders.has(folder)) this.folders.set(folder, readInstalled(folder));
    const installed = folder ? await this.folders.get(folder) : undefined;
    if (installed && installed.changedAt.others <= at) {
      const isSame = text?.trim() ? isLoadedAs(installed.body, text) : this.isLive && installed.changedAt.main <= at;
      if (isSame) return { version: installed.digest };
    }
    return text?.trim() ? { textDigest: textDigestOf(text) } : {};
  }
}
