import { readFileSync, writeSync } from "node:fs";
import { messageOf } from "@/lib/common/errors";
import type { WayOfAsking } from "@/lib/runs/record";
import { type Fields, fields, parsed, text } from "@/lib/runs/transcripts/event";
import { peekAt } from "@/lib/runs/transcripts/read-part";
import { adoptConnection, readConnection } from "../machine/connection";
import type { Errand } from "../machine/errand";
import { startErrand } from "../machine/errand";
import type { HookDialect } from "../machine/hook-event";
import { onHook } from "../machine/on-hook";
import { guardLoads, onStart } from "../sync/on-policy-hook";
import { readState } from "../sync/state";
import { suggestionFor } from "../sync/suggest";
import { claudeHook } from "./claude/hook";
import { codexHook } from "./codex/hook";
import { cursorHook } from "./cursor/hook";
import { AGENTS, followerOf, managedConnection } from "./followers";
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
  deployment?: string;
}

/** The first release's hooks do not say whose they are. */
function guessDialect(input: Fields): HookDialect {
  const transcript = text(input.transcript_path);
  return input.turn_id || (transcript && peekAt(transcript, 0).slice(0, 500).includes('"session_meta"'))
    ? codexHook
    : claudeHook;
}

async function answer(
  { agent = "", ask = "after", deployment, ...flags }: HookFlags,
  input: Fields,
): Promise<{ reply?: object; errand?: Errand }> {
  const dialect = DIALECTS[agent] ?? guessDialect(input);
  const event = dialect.read(input);
  if (!event) return {};
  const known = AGENTS.find((name) => name === agent);
  const connection = flags.connection ?? (known && deployment ? managedConnection(known, deployment) : undefined);
  const saved = connection ? readConnection(connection) : undefined;
  const follower = known && saved && followerOf(known, connection, saved);
  if (follower) {
    adoptConnection(connection);
    if (event.moment === "start")
      return { reply: await onStart(dialect, follower, event.cwd ?? process.cwd(), event.transcript) };
    // A typed skill has not reached the model yet either.
    const isRefusable = event.loads.some(({ invokedBy }) => event.moment === "loading" || invokedBy === "user");
    const reply = isRefusable && (await guardLoads(dialect, follower, event, input));
    if (reply) return { reply };
  }
  const { reply, context, errand } = onHook(dialect, event, { connection, ask: ask as WayOfAsking });
  const prompt = saved?.suggest && event.moment === "prompt" && event.loads.length === 0 && event.prompt;
  const suggestion = follower && prompt && (await suggestionFor(prompt, follower, readState(follower.folder)));
  const said = [context, suggestion].filter(Boolean).join("\n");
  return { errand, reply: said ? dialect.context(said, input) : reply };
}

/** Whatever goes wrong, the agent goes on as if there were no hook. With no `ask`, it asks as the first release did. */
export async function handleHook(flags: HookFlags): Promise<void> {
  try {
    const { reply, errand } = await answer(flags, fields(parsed(readFileSync(0, "utf8").replace(/^\uFEFF/, ""))));
    if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
    if (errand) startErrand(errand);
  } catch (error) {
    writeSync(2, `skillgauge: ${messageOf(error)}\n`);
  }
}
