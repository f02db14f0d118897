import { ClaudeStream } from "./claude-stream";
import { ClaudeTranscript } from "./claude-transcript";
import { CodexExec } from "./codex-exec";
import { CodexRollout } from "./codex-rollout";
import { type Fields, type TurnReader, text } from "./event";
import { OpenCodeRun } from "./opencode-run";

interface Format {
  title: string;
  agent: string;
  /** Whether only this format would hold such a line. */
  owns(event: Fields, type: string): boolean;
  reader(): TurnReader;
}

export const FORMATS = {
  "claude-transcript": {
    title: "Claude Code's saved transcripts",
    agent: "claude-code",
    owns: (event, type) =>
      /^(user|assistant|system|attachment|summary|permission-mode|file-history-snapshot|queue-operation)$/.test(type) &&
      Boolean(event.sessionId ?? event.leafUuid ?? event.snapshot),
    reader: () => new ClaudeTranscript(),
  },
  "claude-stream": {
    title: "Claude Code's stream-json",
    agent: "claude-code",
    owns: (event, type) => /^(system|assistant|user|result)$/.test(type) && Boolean(event.session_id),
    reader: () => new ClaudeStream(),
  },
  "codex-rollout": {
    title: "Codex's saved rollouts",
    agent: "codex",
    owns: (event, type) => /^(session_meta|turn_context|response_item|event_msg)$/.test(type) && Boolean(event.payload),
    reader: () => new CodexRollout(),
  },
  "codex-exec": {
    title: "codex exec --json",
    agent: "codex",
    owns: (_, type) => /^(thread|turn|item)\.(started|completed)$/.test(type),
    reader: () => new CodexExec(),
  },
  "opencode-run": {
    title: "opencode run --format json",
    agent: "opencode",
    owns: (event, type) => /^(prompt|step_start|step_finish)$/.test(type) && Boolean(event.sessionID),
    reader: () => new OpenCodeRun(),
  },
} satisfies Record<string, Format>;

export type TranscriptFormat = keyof typeof FORMATS;

export const TRANSCRIPT_FORMATS = Object.keys(FORMATS) as TranscriptFormat[];

export function formatOf(event: Fields): TranscriptFormat | undefined {
  // An execution log may carry a session's id among its extra fields. OpenCode's prompt line names a skill too.
  const isTypedSkill = event.type === "prompt" && "messageID" in event;
  if (("skill" in event && !isTypedSkill) || "success" in event) return undefined;
  return TRANSCRIPT_FORMATS.find((name) => FORMATS[name].owns(event, text(event.type) ?? ""));
}
