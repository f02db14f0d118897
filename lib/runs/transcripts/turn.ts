/** Input includes cached tokens, once. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of the input that was read from a cache. */
  cacheReadTokens: number;
}

/** One call to the model. */
export interface ModelRequest extends Usage {
  model?: string;
  costUsd?: number;
  at?: number;
  /** The input of each pass, where one request read the conversation several times. */
  passes?: number[];
}

export interface Activation {
  skill: string;
  invokedBy: "user" | "model";
  /** Where it was loaded from, as the transcript writes it. */
  folder?: string;
  /** The instructions that the model was given. They stay on this machine. */
  text?: string;
  /** Stands in for the turn's id in the run's, where the skill loaded before the turn had one. */
  prompt?: string;
  /** The place, among the turn's requests, of the one that asked for the skill. */
  from: number;
  at?: number;
  /** The run that the MCP server has already opened for this use. */
  execution?: string;
  /** The agent has already said how it went. */
  reported?: boolean;
}

/** One prompt and all that the agent did about it. Times are in milliseconds. */
export interface Turn {
  /** The same wherever the turn is seen, and however far it has got. */
  id: string;
  requests: ModelRequest[];
  activations: Activation[];
  failedLoads: { skill: string; at?: number }[];
  /** By run, the place of the request that gave its outcome. The run may be of an earlier turn. */
  reports: Map<string, number>;
  startedAt?: number;
  endedAt?: number;
  /** Of a subagent: the turn that started it, and a name for this subagent. */
  parent?: { turn: string; thread: string; sharesContext?: boolean };
  /** The user stopped it. */
  interrupted?: boolean;
  /** A script reads its answer. */
  headless?: boolean;
  agentVersion?: string;
  /** Its requests come as one sum, which does not tell what was inherited. */
  summed?: boolean;
  /** What was said and done, only where a judge is to read it. */
  story?: string[];
  /** Of the whole turn, where the agent says. */
  costUsd?: number;
  /** The hook has asked for a rating: what follows is the answer's cost, not the skill's. */
  asked?: boolean;
}

/** Opens the question that a hook asks after the answer, by which the readers know it. */
export const ASK_MARK = "Skillgauge asks how it went.";

export function newTurn(id: string): Turn {
  return { id, requests: [], activations: [], failedLoads: [], reports: new Map() };
}

export function sumUsage(parts: Usage[]): Usage {
  const sum = (field: keyof Usage): number => parts.reduce((total, part) => total + part[field], 0);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
  };
}
