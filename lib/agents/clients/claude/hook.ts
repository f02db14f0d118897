import { type Fields, fields, text } from "@/lib/runs/transcripts/event";
import type { HookDialect, HookEvent, Load } from "../../machine/hook-event";
import { addedContext, refusal } from "../../machine/hook-replies";
import { foldersNamed, soleFolder } from "../../machine/skill-folders";
import { claudeSkillRoots } from "./places";

/** From this version on, a Stop hook can ask without being shown as an error. */
const QUIET_FEEDBACK_SINCE = "2.1.163";

const MOMENTS: Record<string, HookEvent["moment"]> = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "loading",
  UserPromptExpansion: "load",
  PostToolUse: "load",
  Stop: "stop",
  SubagentStop: "end",
  SessionEnd: "end",
};

const isHeadless = (): boolean => process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") ?? false;

function loadsIn(input: Fields): Load[] {
  const isTyped = input.expansion_type === "slash_command";
  const asked =
    input.tool_name === "Skill" && fields(input.tool_response).success !== false && fields(input.tool_input).skill;
  const skill = text(isTyped ? input.command_name : asked)
    ?.trim()
    .replace(/^\//, "");
  if (!skill) return [];
  const folder = soleFolder(foldersNamed(skill, claudeSkillRoots(text(input.cwd) ?? process.cwd())));
  return [{ skill, folder, invokedBy: isTyped ? "user" : "model", mayBeStale: isTyped }];
}

export const claudeHook: HookDialect = {
  agent: "claude-code",
  read(input) {
    const [moment, transcript] = [MOMENTS[text(input.hook_event_name) ?? "Stop"], text(input.transcript_path)];
    // Cursor runs Claude Code's hooks too, and has its own.
    if (!moment || input.cursor_version) return undefined;
    const session = text(input.session_id) ?? transcript ?? "";
    return {
      moment,
      cwd: text(input.cwd),
      prompt: text(input.prompt),
      session,
      transcript,
      turn: text(input.prompt_id),
      loads: loadsIn(input),
      sentBack: input.stop_hook_active === true,
    };
  },
  context: addedContext,
  refuse: refusal,
  started({ notice, changed }) {
    const reload = changed && { hookSpecificOutput: { hookEventName: "SessionStart", reloadSkills: true } };
    return { reply: notice || reload ? { systemMessage: notice, ...reload } : undefined, isTold: !isHeadless() };
  },
  sendBack(reason, { headless, agentVersion = QUIET_FEEDBACK_SINCE }) {
    if (headless || isHeadless()) return undefined;
    const [given, since] = [agentVersion, QUIET_FEEDBACK_SINCE].map((version) =>
      version.replace(/\d+/g, (part) => part.padStart(6, "0")),
    );
    return String(given) < String(since)
      ? { decision: "block", reason }
      : { reason, hookSpecificOutput: { hookEventName: "Stop", additionalContext: reason } };
  },
};
