import { homedir } from "node:os";
import path from "node:path";
import { WAYS_OF_ASKING } from "@/lib/runs/record";
import { text } from "@/lib/runs/transcripts/event";
import { editMarkdown } from "../../settings/edit-block";
import { editHooks, type HookEvents } from "../../settings/edit-hooks";
import { editJson, listIn } from "../../settings/edit-json";
import type { Edit, Setup, Switching } from "../../settings/setup";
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

/** `skillOverrides` does not reach a plugin's skills, so a hook refuses every held-back skill as well. */
export const CLAUDE_POLICY_HOOKS: HookEvents = {
  UserPromptSubmit: true,
  UserPromptExpansion: true,
  SessionStart: true,
  PreToolUse: "Skill",
};

/** A switch goes by name, so it is used only where every skill of that name is held back. */
function withOverrides({ held, all, switches }: Switching): Edit {
  const count = (skills: { name: string }[], name: string): number =>
    skills.filter((skill) => skill.name === name).length;
  const off = new Set(
    held
      .filter(({ name, origin }) => origin !== "plugin" && count(held, name) === count(all, name))
      .map(({ name }) => name),
  );
  return (before) =>
    [...new Set([...Object.keys(switches), ...off])].reduce(
      (settings, name) =>
        editJson(settings, ["skillOverrides", name], (current) => {
          const earlier = Object.hasOwn(switches, name) ? switches[name] : (text(current) ?? null);
          if (off.has(name)) switches[name] = earlier ?? null;
          else delete switches[name];
          return off.has(name) ? "off" : current === "off" ? (earlier ?? undefined) : current;
        }),
      before,
    );
}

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
  switchOff: (switching) => [[path.join(claudeHome(), "settings.json"), withOverrides(switching)]],
  edits({ ask, hook, mcp, follows }) {
    const home = claudeHome();
    const asking: HookEvents = ask === "after" ? { Stop: true, SessionEnd: true } : CLAUDE_HOOKS;
    const hooks = editHooks(
      { ...CLAUDE_HOOKS, ...CLAUDE_POLICY_HOOKS },
      { ...asking, ...(follows && CLAUDE_POLICY_HOOKS) },
      hook,
    );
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
