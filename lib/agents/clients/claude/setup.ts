import { homedir } from "node:os";
import path from "node:path";
import { WAYS_OF_ASKING } from "@/lib/runs/record";
import { editMarkdown } from "../../settings/edit-block";
import { editHooks, type HookEvents } from "../../settings/edit-hooks";
import { editJson, listIn } from "../../settings/edit-json";
import type { Edit, Setup } from "../../settings/setup";
import { INSTRUCTION, TOOL_PERMISSIONS } from "../../settings/snippets";
import { claudeHome } from "./places";

export const CLAUDE_HOOKS: HookEvents = {
  Stop: true,
  UserPromptSubmit: true,
  UserPromptExpansion: true,
  PostToolUse: "Skill",
  SubagentStop: true,

  SessionEnd: true,
};

function withPermissions(wanted: boolean): Edit {
  return (before) =>
    editJson(before, ["permissions", "allow"], (current) => {
      const rules = listIn(current, "permissions.allow");
      if (wanted) return [...rules, ...TOOL_PERMISSIONS.filter((rule) => !rules.includes(rule))];
      return rules.filter((rule) => !TOOL_PERMISSIONS.includes(rule as string));
    });
}

export const claudeSetup: Setup = {
  title: "Claude Code",
  agent: "claude-code",
  ways: WAYS_OF_ASKING,
  nextStep: "Restart Claude Code.",
  home: claudeHome,
  edits({ ask, hook, mcp }) {
    const home = claudeHome();
    const hooks = editHooks(CLAUDE_HOOKS, ask === "after" ? { Stop: true, SessionEnd: true } : CLAUDE_HOOKS, hook);
    return [
      [path.join(home, "settings.json"), (before) => withPermissions(Boolean(mcp))(hooks(before))],
      [
        path.join(process.env.CLAUDE_CONFIG_DIR ? home : homedir(), ".claude.json"),
        (before) => editJson(before, ["mcpServers", "skillgauge"], () => mcp && { type: "stdio", ...mcp }),
      ],
      [path.join(home, "CLAUDE.md"), (before) => editMarkdown(before, ask === "instruction" ? INSTRUCTION : undefined)],
    ];
  },
};
