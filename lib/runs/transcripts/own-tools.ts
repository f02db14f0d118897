import { type Fields, text } from "./event";
import { shortName } from "./run-id";
import type { Activation, Turn } from "./turn";

export interface ToolCall extends Pick<Activation, "from" | "at"> {
  name: string;
  input: Fields;
}

/** Agents wrap a tool's reply in JSON of their own, to various depths. */
const EXECUTION = /execution\\*":\s*\\*"(mcp-[0-9a-f-]{36}|use-[0-9a-f]{24})/;
const SKILL = /\\*"skill\\*":\s*\\*"([^"\\]+)/;

export function isOwnTool(name: string): boolean {
  return /(^|__|\.|^skillgauge_)(use_skill|report_execution)$/.test(name);
}

/** Ties a call to Skillgauge's MCP server to the turn, so that its run gains counts and is not logged a second time. */
export function noteOwnTool(turn: Turn, { name, input, from, at }: ToolCall, reply: unknown): void {
  const replyText = JSON.stringify(reply) ?? "";
  const opened = EXECUTION.exec(replyText)?.[1];
  if (name.endsWith("use_skill")) {
    const skill = SKILL.exec(replyText)?.[1];
    if (opened && skill) turn.activations.push({ skill, from, at, invokedBy: "model", execution: opened });
    return;
  }
  const [execution, skill] = [text(input.execution), text(input.skill)];
  if (opened) turn.reports.set(opened, from);
  // The MCP server on a connected machine closes the hook's own run, even when it is given only a name.
  if (opened?.startsWith("use-")) return;
  for (const activation of turn.activations) {
    if (execution) activation.reported ||= activation.execution === execution;
    // Reported by name, even a skill that use_skill served has its outcome in a new run, and is not asked about again.
    else if (opened && skill && !activation.reported && shortName(activation.skill) === shortName(skill))
      Object.assign(activation, { execution: opened, reported: true });
  }
}
