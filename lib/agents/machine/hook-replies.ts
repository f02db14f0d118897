import type { Fields } from "@/lib/runs/transcripts/event";

/** Claude Code and Codex take the same replies. */
export function addedContext(additionalContext: string, input: Fields): object {
  return { hookSpecificOutput: { hookEventName: input.hook_event_name, additionalContext } };
}

export function refusal(reason: string, { hook_event_name: hookEventName }: Fields): object {
  if (hookEventName !== "PreToolUse") return { decision: "block", reason };
  return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: reason } };
}
