import path from "node:path";
import { WAYS_OF_ASKING } from "@/lib/runs/record";
import { checkToml, editMarkdown, editToml } from "../../settings/edit-block";
import { editHooks, type HookEvents } from "../../settings/edit-hooks";
import type { Edit, Setup, Switching } from "../../settings/setup";
import { codexMcpTable, INSTRUCTION } from "../../settings/snippets";
import { codexHome } from "./places";

export const CODEX_HOOKS: HookEvents = { Stop: true, UserPromptSubmit: true, PostToolUse: "Bash", SubagentStop: true };

/** Codex reads its switches before the first hook runs, so a hook refuses a held-back skill as well. */
export const CODEX_POLICY_HOOKS: HookEvents = { UserPromptSubmit: true, SessionStart: true, PreToolUse: "Bash" };

const MARK = "# turned off by Skillgauge";
const OWN_SWITCH = new RegExp(
  `\\n?\\[\\[skills\\.config\\]\\]\\r?\\npath = .*\\r?\\nenabled = \\w+ ${MARK}\\r?\\n?`,
  "g",
);

function withSwitches({ held, switches }: Switching): Edit {
  const files = [...new Set(held.map(({ realFolder }) => path.join(realFolder, "SKILL.md")))].sort();
  return (before) => {
    if (files.length === 0 && !before?.includes(MARK)) return before;
    checkToml(before, "it is not valid TOML");
    for (const file of Object.keys(switches)) delete switches[file];
    for (const file of files) switches[file] = null;
    const tables = files.map(
      (file) => `\n[[skills.config]]\npath = ${JSON.stringify(file)}\nenabled = false ${MARK}\n`,
    );
    const after = (before ?? "").replace(OWN_SWITCH, "") + tables.join("");
    checkToml(after, "its skills are written in a form that cannot be added to");
    return after;
  };
}

export const codexSetup: Setup = {
  title: "Codex",
  agent: "codex",
  ways: WAYS_OF_ASKING,
  nextStep: "Restart Codex. It runs new hooks only once you have trusted them under /hooks.",
  home: codexHome,
  switchOff: (switching) => [[path.join(codexHome(), "config.toml"), withSwitches(switching)]],
  edits: ({ ask, hook, mcp, follows }) => [
    [
      path.join(codexHome(), "hooks.json"),
      editHooks(
        { ...CODEX_HOOKS, ...CODEX_POLICY_HOOKS },
        { ...(ask === "after" ? { SubagentStop: true, Stop: true } : CODEX_HOOKS), ...(follows && CODEX_POLICY_HOOKS) },
        hook,
      ),
    ],
    [path.join(codexHome(), "config.toml"), (before) => editToml(before, mcp && codexMcpTable(mcp))],
    [
      path.join(codexHome(), "AGENTS.md"),
      (before) => editMarkdown(before, ask === "instruction" ? INSTRUCTION : undefined),
    ],
  ],
};
