import { readFileSync, writeSync } from "node:fs";
import { messageOf } from "@/lib/common/errors";
import type { WayOfAsking } from "@/lib/runs/record";
import { type Fields, fields, parsed, text } from "@/lib/runs/transcripts/event";
import { peekAt } from "@/lib/runs/transcripts/read-part";
import { startErrand } from "../machine/errand";
import type { HookDialect } from "../machine/hook-event";
import { onHook } from "../machine/on-hook";
import { claudeHook } from "./claude/hook";
import { codexHook } from "./codex/hook";
import { cursorHook } from "./cursor/hook";
import { openCodeHook } from "./opencode/hook";

const DIALECTS: Record<string, HookDialect> = {
  claude: claudeHook,
  codex: codexHook,
  opencode: openCodeHook,
  cursor: cursorHook,
};

export interface HookFlags {
  connection?: string;
  agent?: string;
  ask?: string;
}

/** The first release's hooks do not say whose they are. */
function guessDialect(input: Fields): HookDialect {
  const transcript = text(input.transcript_path);
  return input.turn_id || (transcript && peekAt(transcript, 0).slice(0, 500).includes('"session_meta"'))
    ? codexHook
    : claudeHook;
}

/** Whatever goes wrong, the agent goes on as if there were no hook. With no `ask`, it asks as the first release did. */
export function handleHook({ connection, agent = "", ask = "after" }: HookFlags): void {
  try {
    const input = fields(parsed(readFileSync(0, "utf8").replace(/^\uFEFF/, "")));
    const { reply, errand } = onHook(DIALECTS[agent] ?? guessDialect(input), input, {
      connection,
      ask: ask as WayOfAsking,
    });
    if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
    if (errand) startErrand(errand);
  } catch (error) {
    writeSync(2, `skillgauge: ${messageOf(error)}\n`);
  }
}
