import { homedir } from "node:os";
import path from "node:path";
import { AppError, isAppError } from "@/lib/common/errors";
import { packageRoot } from "@/lib/common/settings/paths";
import { shellWord } from "@/lib/common/shell-word";
import { fields } from "@/lib/runs/transcripts/event";
import { codexMcpTable, INSTRUCTION, stopHook, TOOL_PERMISSIONS } from "../setup/snippets";
import { currentConnection } from "./connection";
import { editMarkdown, editToml } from "./edit-block";
import { editJson, listIn } from "./edit-json";
import { readIfThere } from "./files";

export const AGENTS = ["claude", "codex"] as const;
export type Agent = (typeof AGENTS)[number];
export type Mode = "hook" | "instruction" | "remove";

export interface Change {
  file: string;
  /** Undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
}

type Edit = (before: string | undefined) => string | undefined;

const OWN_HOOK = /skillgauge(\.mjs)?['"]? hook\b/;

export function homeOf(agent: Agent): string {
  return path.resolve(
    (agent === "claude" ? process.env.CLAUDE_CONFIG_DIR : process.env.CODEX_HOME) || path.join(homedir(), `.${agent}`),
  );
}

export const stateFolderOf = (agent: Agent): string => path.join(homeOf(agent), "skillgauge");

function withHook(command: string | undefined): Edit {
  return (before) =>
    editJson(before, ["hooks", "Stop"], (current) => {
      const groups = listIn(current, "hooks.Stop");
      if (command && groups.some((group) => JSON.stringify(group) === JSON.stringify(stopHook(command))))
        return current;
      const others = groups.flatMap((group) => {
        const all = listIn(fields(group).hooks, "hooks.Stop[].hooks");
        const hooks = all.filter((hook) => !OWN_HOOK.test(String(fields(hook).command)));
        if (hooks.length === all.length) return [group];
        return hooks.length > 0 ? [{ ...fields(group), hooks }] : [];
      });
      return command ? [...others, stopHook(command)] : others;
    });
}

function withPermissions(wanted: boolean): Edit {
  return (before) =>
    editJson(before, ["permissions", "allow"], (current) => {
      const rules = listIn(current, "permissions.allow");
      if (wanted) return [...rules, ...TOOL_PERMISSIONS.filter((rule) => !rules.includes(rule))];
      return rules.filter((rule) => !TOOL_PERMISSIONS.includes(rule as string));
    });
}

function editsFor(agent: Agent, mode: Mode): [file: string, edit: Edit][] {
  const [home, connected] = [homeOf(agent), mode !== "remove"];
  const connection = path.join(stateFolderOf(agent), "connection.json");
  const launcher = path.join(packageRoot(), "bin", "skillgauge.mjs");
  const server = { command: process.execPath, args: [launcher, "mcp", "--connection", connection] };
  const call = [process.execPath, launcher, "hook", "--connection", connection]
    .map((word) => shellWord(word, { windows: process.platform === "win32" }))
    .join(" ");
  // To an agent, exit code 2 means "do not stop", and a broken installation exits with 2.
  const hook = withHook(mode === "hook" ? `${call}${process.platform === "win32" ? "" : " || true"}` : undefined);
  const instruction: Edit = (before) => editMarkdown(before, mode === "instruction" ? INSTRUCTION : undefined);
  const saved: Edit = () => (connected ? `${JSON.stringify(currentConnection(), null, 2)}\n` : undefined);
  if (agent === "codex") {
    return [
      [connection, saved],
      [path.join(home, "hooks.json"), hook],
      [path.join(home, "config.toml"), (before) => editToml(before, connected ? codexMcpTable(server) : undefined)],
      [path.join(home, "AGENTS.md"), instruction],
    ];
  }
  return [
    [connection, saved],
    [path.join(home, "settings.json"), (before) => withPermissions(connected)(hook(before))],
    [
      path.join(process.env.CLAUDE_CONFIG_DIR ? home : homedir(), ".claude.json"),
      (before) =>
        editJson(before, ["mcpServers", "skillgauge"], () => (connected ? { type: "stdio", ...server } : undefined)),
    ],
    [path.join(home, "CLAUDE.md"), instruction],
  ];
}

/** Every file that would change. Nothing is written, so one unreadable file leaves them all as they were. */
export async function planChanges(agent: Agent, mode: Mode): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [file, edit] of editsFor(agent, mode)) {
    const before = await readIfThere(file);
    try {
      const after = edit(before);
      if (after !== before) changes.push({ file, before, after });
    } catch (error) {
      throw isAppError(error) ? new AppError(error.kind, `${file}: ${error.message}. Nothing was changed.`) : error;
    }
  }
  return changes;
}
