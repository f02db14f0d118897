import path from "node:path";
import { editHooks, flatHook, type HookEvents } from "../../settings/edit-hooks";
import { editJson } from "../../settings/edit-json";
import type { Edit, Program, Setup } from "../../settings/setup";
import { cursorPlaces } from "./places";

const HOOKS: HookEvents = { postToolUse: "Read", stop: true };
const WITH_POLICY: HookEvents = { ...HOOKS, sessionStart: true, preToolUse: "Read" };
const BARE = '{\n  "version": 1\n}\n';

const { home } = cursorPlaces;

/** Cursor ignores a file that gives no version. */
function withHooks(hook: Program | undefined, follows: boolean): Edit {
  return (before) => {
    const after = editHooks(
      WITH_POLICY,
      follows ? WITH_POLICY : HOOKS,
      hook,
      flatHook,
    )(before?.trim() || !hook ? before : BARE);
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
  edits: ({ hook, mcp, follows }) => [
    [path.join(home(), "hooks.json"), withHooks(hook, follows)],
    [
      path.join(home(), "mcp.json"),
      (before) => editJson(before, ["mcpServers", "skillgauge"], () => mcp && { type: "stdio", ...mcp }),
    ],
  ],
};
