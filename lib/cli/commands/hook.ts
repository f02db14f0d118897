import path from "node:path";
import type { Command } from "commander";
import { afterTurn } from "@/lib/agents/machine/after-turn";
import { adoptConnection } from "@/lib/agents/machine/connection";
import { messageOf } from "@/lib/common/errors";
import { dataDir } from "@/lib/common/settings/paths";
import { note, print } from "@/lib/common/terminal";
import { readText } from "@/lib/decoding/decode";
import { fields, parsed } from "@/lib/runs/transcripts/event";

/** A Stop hook for Claude Code and Codex. Whatever goes wrong, it exits with 0 and lets the agent stop. */
async function hook({ connection }: { connection?: string }): Promise<void> {
  try {
    const input = fields(parsed(await readText(process.stdin)));
    await adoptConnection(connection);
    const reason = await afterTurn(input, connection ? path.dirname(connection) : path.join(dataDir(), "hook"));
    // An agent that a hook has already sent back is not sent back again.
    if (reason && !input.stop_hook_active) print(JSON.stringify({ decision: "block", reason }));
  } catch (error) {
    note(`skillgauge: ${messageOf(error)}`);
  }
}

export function define(command: Command): void {
  command.option("--connection <file>", "the server and key that `connect` saved").action(hook);
}
