import { stringify } from "smol-toml";
import { AppError } from "@/lib/common/errors";
import { shellWord } from "@/lib/common/shell-word";
import type { WayOfAsking } from "@/lib/runs/record";
import { CLAUDE_HOOKS, CLAUDE_POLICY_HOOKS } from "../clients/claude/setup";
import { CODEX_HOOKS, CODEX_POLICY_HOOKS } from "../clients/codex/setup";
import type { Agent } from "../clients/followers";
import { hookGroup } from "../settings/edit-hooks";
import { codexOverHttp, json, KEY_PLACEHOLDER, TOOL_PERMISSIONS } from "../settings/snippets";

export interface ManagedFile {
  file: string;
  hint: string;
  text: string;
}

/** For an administrator to hand out. They assume `skillgauge` on every machine's PATH, and hold no real key. */
export function managedSettings(agent: Agent, origin: string, ask: WayOfAsking, deployment?: string): ManagedFile[] {
  if (agent !== "claude" && agent !== "codex")
    throw new AppError(
      "invalid",
      `--managed is for claude and codex. Run \`skillgauge connect ${agent}\` on each machine.`,
    );
  const command = `skillgauge hook --agent ${agent} --ask ${ask}${deployment ? ` --deployment ${shellWord(deployment)}` : ""} || true`;
  const events = Object.entries(
    agent === "claude"
      ? { ...CLAUDE_HOOKS, ...(deployment && CLAUDE_POLICY_HOOKS) }
      : { ...CODEX_HOOKS, ...(deployment && CODEX_POLICY_HOOKS) },
  );
  const hooks = Object.fromEntries(events.map(([event, matcher]) => [event, [hookGroup(command, matcher)]]));
  if (agent === "codex") {
    return [
      {
        file: "/etc/codex/requirements.toml",
        hint: `Set SKILLGAUGE_URL=${origin} and SKILLGAUGE_KEY in every user's environment.`,
        text: stringify({ hooks }).trim(),
      },
      { file: "/etc/codex/config.toml", hint: "The tools that the agent answers with.", text: codexOverHttp(origin) },
    ];
  }
  const server = { type: "http", url: `${origin}/api/mcp`, headers: { Authorization: `Bearer ${KEY_PLACEHOLDER}` } };
  return [
    {
      file: "managed-settings.json",
      hint: "In /etc/claude-code, /Library/Application Support/ClaudeCode or C:\\Program Files\\ClaudeCode.",
      text: json({
        env: { SKILLGAUGE_URL: origin, SKILLGAUGE_KEY: KEY_PLACEHOLDER },
        permissions: { allow: TOOL_PERMISSIONS },
        hooks,
      }),
    },
    {
      file: "managed-mcp.json",
      hint: "Beside it, with the same key. This file replaces users' own MCP servers; a project's .mcp.json does not.",
      text: json({ mcpServers: { skillgauge: server } }),
    },
  ];
}
