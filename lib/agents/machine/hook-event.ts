import type { Fields } from "@/lib/runs/transcripts/event";
import type { Turn } from "@/lib/runs/transcripts/turn";

export interface Load {
  skill: string;
  invokedBy: "user" | "model";
  folder?: string;
  /** The agent may have read its text before the sync at the start of this conversation. */
  mayBeStale?: boolean;
}

/** What an agent's hook says, in the terms that all agents share. */
export interface HookEvent {
  /** `loading` comes before a load, which can then be refused. `stop` comes after an answer, and `end` after a subagent or the session. */
  moment: "start" | "prompt" | "loading" | "load" | "stop" | "end";
  cwd?: string;
  prompt?: string;
  session: string;
  turn?: string;
  loads: Load[];
  transcript?: string;
  subagentTranscript?: string;
  model?: string;
  /** A hook has sent the agent back once already. */
  sentBack?: boolean;
  interrupted?: boolean;
}

/** How one agent speaks to its hook. */
export interface HookDialect {
  /** As runs name it. */
  agent: string;
  read(input: Fields): HookEvent | undefined;
  /** The reply that hands the model some text with no extra turn. */
  context(text: string, input: Fields): object;
  /** The reply that keeps a skill from loading. A reason given at `loading` goes to the model, and any other to the person. */
  refuse(reason: string, input: Fields): object;
  /** The reply at the start of a conversation. `isTold` says whether the person will see `notice`. */
  started(news: { notice?: string; changed: boolean; off: string[]; transcript?: string }): {
    reply?: object;
    isTold: boolean;
  };
  /** The reply that sends the agent back after its answer, if that can be done here without harm. */
  sendBack?(text: string, turn: Turn): object | undefined;
}
