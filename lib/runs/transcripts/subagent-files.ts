import { readdirSync } from "node:fs";
import path from "node:path";

/** Claude Code keeps a session's subagents in a folder of the transcript's name. The OpenCode plugin does the same. */
export function subagentFiles(transcript: string): string[] {
  const folder = path.join(transcript.replace(/\.jsonl$/, ""), "subagents");
  try {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return names.filter((name) => name.endsWith(".jsonl")).map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}
