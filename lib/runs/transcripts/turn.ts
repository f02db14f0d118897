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
}

export interface Activation {
  skill: string;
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
  endedAt?: number;
  /** Of the whole turn, where the agent says. */
  costUsd?: number;
  /** The hook has asked for a rating: what follows is the answer's cost, not the skill's. */
  asked?: boolean;
}

/** Opens the hook's question, by which the readers know it. */
export const ASK_MARK = "Skillgauge asks how it went.";

export function newTurn(id: string): Turn {
  return { id, requests: [], activations: [] };
}

export function sumUsage(parts: Usage[]): Usage {
  const sum = (field: keyof Usage): number => parts.reduce((total, part) => total + part[field], 0);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
  };
}
