import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { printedInstructions, skillsReadBy } from "@/lib/runs/transcripts/codex-skills";
import { type Fields, fields, text } from "@/lib/runs/transcripts/event";
import { peekAt } from "@/lib/runs/transcripts/read-part";
import type { HookDialect, HookEvent, Load } from "../../machine/hook-event";
import { addedContext, refusal } from "../../machine/hook-replies";
import { foldersNamed, soleFolder } from "../../machine/skill-folders";
import { codexSkillRoots } from "./places";

const MOMENTS: Record<string, HookEvent["moment"]> = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "loading",
  PostToolUse: "load",
  Stop: "stop",
  SubagentStop: "end",
};
const MENTION = /(?<![\w$])\$(?:([\w-]+):)?([a-z\d][\w-]*)/gi;
const MOST_MENTIONS = 20;

/** `$name` loads a skill only if one has that name. Otherwise it is a variable, or money. */
function mentioned(prompt: string, cwd: string): Load[] {
  const mentions = new Map(Array.from(prompt.matchAll(MENTION), (mention) => [mention[0], mention]));
  return [...mentions.values()].slice(0, MOST_MENTIONS).flatMap(([whole, plugin, name = ""]) => {
    const folders = foldersNamed(name, codexSkillRoots(cwd, plugin));
    return folders.length > 0 ? [{ skill: whole.slice(1), folder: soleFolder(folders), invokedBy: "user" }] : [];
  });
}

/** The hook is not told a command's exit code, so a read counts if the file is there or a SKILL.md was printed. */
function printed(input: Fields, cwd: string): Load[] {
  const command = [fields(input.tool_input).command].flat().filter(text).join(" ");
  return skillsReadBy(command).flatMap(({ skill, folder: written }): Load[] => {
    const folder = path.resolve(cwd, written.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, homedir()));
    if (existsSync(path.join(folder, "SKILL.md"))) return [{ skill, folder, invokedBy: "model" }];
    return printedInstructions(input.tool_response) ? [{ skill, invokedBy: "model" }] : [];
  });
}

function isExec(transcript: string | undefined): boolean {
  return (
    transcript !== undefined && existsSync(transcript) && peekAt(transcript, 0).includes('"originator":"codex_exec"')
  );
}

export const codexHook: HookDialect = {
  agent: "codex",
  read(input) {
    const [moment, transcript] = [MOMENTS[text(input.hook_event_name) ?? "Stop"], text(input.transcript_path)];
    if (!moment) return undefined;
    const cwd = text(input.cwd) ?? process.cwd();
    return {
      moment,
      cwd,
      prompt: text(input.prompt),
      transcript,
      session: text(input.session_id) ?? transcript ?? "",
      subagentTranscript: text(input.agent_transcript_path),
      turn: text(input.turn_id),
      loads: moment === "prompt" ? mentioned(text(input.prompt) ?? "", cwd) : printed(input, cwd),
      sentBack: input.stop_hook_active === true,
    };
  },
  context: addedContext,
  refuse: refusal,
  started: ({ notice, transcript }) => ({
    reply: notice ? { systemMessage: notice } : undefined,
    isTold: !isExec(transcript),
  }),
  sendBack: (reason, { headless }) => (headless ? undefined : { decision: "block", reason }),
};
