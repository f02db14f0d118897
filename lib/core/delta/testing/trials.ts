import type { JudgedTrial } from "../criteria";

export function trial(fields: Partial<JudgedTrial> & { version?: string | null }) {
  return {
    task: "t",
    skills: ["acme/a"],
    agent: "agent",
    model: "model",
    judge: null,
    condition: "with_skill" as const,
    goalCompletion: null,
    instructionFollowing: null,
    error: null,
    totalTokens: null,
    costUsd: null,
    durationMs: null,
    domain: null,
    criteria: [],
    version: null,
    ...fields,
  };
}

/** One task for each `[with, without]`, named t0, t1 and so on. */
export function tasks(scores: [number, number][], fields: Partial<JudgedTrial> = {}) {
  return scores.flatMap(([withSkill, without], index) => [
    trial({ task: `t${index}`, goalCompletion: withSkill, ...fields }),
    trial({ task: `t${index}`, goalCompletion: without, ...fields, condition: "without_skill" }),
  ]);
}

export const times = <T>(count: number, value: T): T[] => Array.from({ length: count }, () => value);
