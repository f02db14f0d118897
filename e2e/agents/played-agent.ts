import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { parse as parseToml } from "smol-toml";
import { PRIVATE } from "@/lib/runs/transcripts/testing/sessions";
import { isolatedEnv } from "../support/server";
import { overStdio } from "./support";

/** For what a hook leaves to the background. */
export const PATIENT = { timeout: 60_000, interval: 200 };

export const read = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");

export function write(file: string, text: unknown) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, String(text));
  return file;
}

export async function runHook(command: string, input: unknown, env) {
  const running = promisify(execFile)("sh", ["-c", command], { env: isolatedEnv(env) });
  running.child.stdin.end(typeof input === "string" ? input : JSON.stringify(input));
  const { stdout } = await running;
  return stdout ? JSON.parse(stdout) : null;
}

/** Plays the agent's part, from nothing but the settings that `connect` wrote. */
export function agentIn(home, agent: "claude" | "codex") {
  const { hooks } = JSON.parse(
    agent === "claude" ? read(home.CLAUDE_CONFIG_DIR, "settings.json") : read(home.CODEX_HOME, "hooks.json"),
  );
  const server =
    agent === "claude"
      ? JSON.parse(read(home.CLAUDE_CONFIG_DIR, ".claude.json")).mcpServers.skillgauge
      : parseToml(read(home.CODEX_HOME, "config.toml")).mcp_servers.skillgauge;
  const transcript = path.join(home.HOME, "sessions", "session.jsonl");
  function fire(event: string, session, rest = {}) {
    const ids = { session_id: session.sessionId, prompt_id: session.promptId, turn_id: session.turnId };
    const input = {
      ...ids,
      transcript_path: write(transcript, session),
      cwd: home.HOME,
      hook_event_name: event,
      ...rest,
    };
    return runHook(hooks[event].at(-1).hooks[0].command, input, home);
  }
  return {
    transcript,
    fire,
    mcp: () => overStdio(server, home),
    stop: (session, active = false) =>
      fire("Stop", session, { stop_hook_active: active, last_assistant_message: PRIVATE }),
  };
}
