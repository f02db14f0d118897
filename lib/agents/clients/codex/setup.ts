import path from "node:path";
import { WAYS_OF_ASKING } from "@/lib/runs/record";
import { editMarkdown, editToml } from "../../settings/edit-block";
import { editHooks, type HookEvents } from "../../settings/edit-hooks";
import type { Setup } from "../../settings/setup";
import { codexMcpTable, INSTRUCTION } from "../../settings/snippets";
import { codexHome } from "./places";

export const CODEX_HOOKS: HookEvents = { Stop: true, UserPromptSubmit: true, PostToolUse: "Bash", SubagentStop: true };

export const codexSetup: Setup = {
  title: "Codex",
  agent: "codex",
  ways: WAYS_OF_ASKING,
  nextStep: "Restart Codex. It runs new hooks only once you have trusted them under /hooks.",
  home: codexHome,
  edits: ({ ask, hook, mcp }) => [
    [
      path.join(codexHome(), "hooks.json"),
      editHooks(CODEX_HOOKS, ask === "after" ? { SubagentStop: true, Stop: true } : CODEX_HOOKS, hook),
    ],
    [path.join(codexHome(), "config.toml"), (before) => editToml(before, mcp && codexMcpTable(mcp))],
    [
      path.join(codexHome(), "AGENTS.md"),
      (before) => editMarkdown(before, ask === "instruction" ? INSTRUCTION : undefined),
    ],
  ],
};
