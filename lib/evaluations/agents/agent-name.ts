export const PRESET_NAMES = ["claude-code", "codex"] as const;
export const AGENT_KINDS = ["builtin", ...PRESET_NAMES, "command"] as const;

export interface Agent {
  kind: (typeof AGENT_KINDS)[number];
  /** Null leaves the choice to a command. */
  model: string | null;
}

/** `codex`, `codex:MODEL`, or a model at the endpoint, whose own name may hold a colon. */
export function agentNamed(name: string): Agent {
  const kind = AGENT_KINDS.find((each) => name === each || name.startsWith(`${each}:`));
  return kind ? { kind, model: name.slice(kind.length + 1) || null } : { kind: "builtin", model: name };
}

export function isCommand(name: string): boolean {
  return agentNamed(name).kind !== "builtin";
}
