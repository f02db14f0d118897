import { homedir } from "node:os";
import path from "node:path";
import { editHooks, flatHook, type HookEvents } from "../../settings/edit-hooks";
import { editJson } from "../../settings/edit-json";
import type { Edit, Program, Setup } from "../../settings/setup";

const HOOKS: HookEvents = { postToolUse: "Read", stop: true };
const BARE = '{\n  "version": 1\n}\n';

const home = (): string => path.join(homedir(), ".cursor");

/** Cursor ignores a file that gives no version. */
function withHooks(hook: Program | undefined): Edit {
  return (before) => {
    const after = editHooks(HOOKS, HOOKS, hook, flatHook)(before?.trim() || !hook ? before : BARE);
    return after !== before && after?.replace(/\s/g, "") === BARE.replace(/\s/g, "") ? undefined : after;
  };
}

export const cursorSetup: Setup = {
  title: "Cursor",
  agent: "cursor",
  ways: ["before", "never"],
  nextStep:
    "Restart Cursor, and allow the tool report_execution. This setup follows Cursor's docs, and has not been tried in Cursor itself.",
  home,
  edits: ({ hook, mcp }) => [
    [path.join(home(), "hooks.json"), withHooks(hook)],
    [
      path.join(home(), "mcp.json"),
      (before) => editJson(before, ["mcpServers", "skillgauge"], () => mcp && { type: "stdio", ...mcp }),
    ],
  ],
};
