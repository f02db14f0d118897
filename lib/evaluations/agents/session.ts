import type { Usage } from "@/lib/model/usage";
import type { Action, Solve } from "../step-schemas";

/** What an agent did with one prompt. */
export interface Session extends Usage {
  answer: string;
  actions: Action[];
  model: string | null;
  costUsd: number | null;
  durationMs: number | null;
  ended: Solve["ended"];
  /** The provider or the sandbox broke, so the work says nothing about the solver. */
  error: string | null;
}

export function newSession(): Session {
  const unknown = { model: null, inputTokens: null, outputTokens: null, costUsd: null, durationMs: null };
  return { ...unknown, answer: "", actions: [], ended: "finished", error: null };
}

export type ToolCall = Pick<Action, "tool" | "input">;

/** Sees each tool call as it begins, and ends the session by answering true. */
export type Watcher = (call: ToolCall) => boolean;

/** A headless agent. It takes its prompt on stdin. */
export interface Preset {
  program: string;
  /** Where, within the working folder, it looks for skills. */
  skillsFolder: string;
  args(model: string | null, maxTurns: number): string[];
  read(events: unknown[]): Session;
  /** The tool calls that one event begins. */
  calls(event: unknown): ToolCall[];
  /** For a session that was ended before it gave its total. */
  usageSoFar?(events: unknown[]): Usage | undefined;
  /** What it was doing when its events stop: running a tool, waiting for its model, or trying a failed call again. */
  stateAfter(events: unknown[]): "working" | "waiting" | "retrying";
}

export const SHARED_SKILLS_FOLDER = ".agents/skills";
