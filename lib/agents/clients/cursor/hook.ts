import path from "node:path";
import { fields, text } from "@/lib/runs/transcripts/event";
import type { HookDialect } from "../../machine/hook-event";

const INSTALLED =
  /[\\/]\.(?:cursor|agents|claude|codex)[\\/]skills[^\\/]*[\\/](?:[^\\/]+[\\/])*([^\\/]+)[\\/]SKILL\.md$/i;

/** Cursor loads a skill by reading its SKILL.md. Its hooks give no token counts, and no way to add to a prompt. */
export const cursorHook: HookDialect = {
  agent: "cursor",
  read(input) {
    const shared = {
      session: text(input.conversation_id) ?? "",
      turn: text(input.generation_id),
      model: text(input.model),
    };
    if (input.hook_event_name === "stop")
      return { ...shared, moment: "stop", loads: [], interrupted: input.status === "aborted" };
    const base = text(input.cwd) ?? text([input.workspace_roots].flat()[0]) ?? process.cwd();
    if (input.hook_event_name === "sessionStart") return { ...shared, cwd: base, moment: "start", loads: [] };
    if (!/^(pre|post)ToolUse$/.test(String(input.hook_event_name)) || input.tool_name !== "Read") return undefined;
    const { file_path, path: otherName } = fields(input.tool_input);
    const file = path.resolve(base, text(file_path ?? otherName) ?? "");
    const skill = INSTALLED.exec(file)?.[1];
    return {
      ...shared,
      cwd: base,
      moment: input.hook_event_name === "preToolUse" ? "loading" : "load",
      loads: skill ? [{ skill, folder: path.dirname(file), invokedBy: "model" }] : [],
    };
  },
  refuse: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  started: () => ({ isTold: false }),
  context: (text) => ({ additional_context: text }),
};
