import { createHash } from "node:crypto";
import { foldCase, skillNameProblem } from "@/lib/common/skill-id";
import type { ExecutionRecord } from "../record";
import type { Activation, ModelRequest, Turn } from "./turn";

export interface Use {
  record: ExecutionRecord & { id: string };
  reported: boolean;
}

type Share = Pick<ExecutionRecord, "inputTokens" | "outputTokens" | "costUsd">;

/** Sources differ on whether they name a skill's plugin or owner. */
export function shortName(skill: string): string {
  return foldCase(skill.split(/[:/]/).at(-1) ?? skill);
}

/** Leaves the session out: a resumed or forked one repeats its turns under a new session id. */
function runId(turn: Turn, skill: string): string {
  return `use-${createHash("sha256")
    .update(`${turn.id}\n${shortName(skill)}`)
    .digest("hex")
    .slice(0, 24)}`;
}

function firstOfEach(activations: Activation[]): Activation[] {
  const bySkill = new Map<string, Activation>();
  for (const activation of activations.toSorted((a, b) => a.from - b.from)) {
    if (skillNameProblem(activation.skill) !== null) continue;
    const key = activation.execution ?? shortName(activation.skill);
    if (!bySkill.has(key)) bySkill.set(key, activation);
  }
  return [...bySkill.values()];
}

/**
 * Each request is split among the skills active by then, so the shares add up. The request that asks for a further
 * skill is paid by those before it, or their shares would shrink once that skill had loaded.
 */
function shareOf(requests: ModelRequest[], active: Activation[], place: number): Share {
  let [inputTokens, outputTokens, microUsd] = [0, 0, 0];
  for (const [index, request] of requests.entries()) {
    const sharers = active.filter(({ from }) => from < index || (from === index && from === active[0]?.from)).length;
    if (place >= sharers) continue;
    const part = (whole: number): number => Math.floor(whole / sharers) + Number(place < whole % sharers);
    inputTokens += part(request.inputTokens);
    outputTokens += part(request.outputTokens);
    microUsd += part(Math.round((request.costUsd ?? 0) * 1e6));
  }
  // Agents write zeros where they measured nothing.
  return { ...(inputTokens > 0 && { inputTokens, outputTokens }), ...(microUsd > 0 && { costUsd: microUsd / 1e6 }) };
}

/** One run for each skill that a turn used, its outcome unknown. It holds names, counts and ids only. */
export function usesOf(turn: Turn, agent: string): Use[] {
  const active = firstOfEach(turn.activations);
  return active.map(({ skill, from, at, execution, reported = false }, place) => ({
    reported,
    record: {
      id: execution ?? runId(turn, skill),
      skill,
      success: null,
      // The MCP server gave its own runs their source, and times them itself.
      source: execution ? undefined : "agent",
      at: at === undefined ? undefined : new Date(at).toISOString(),
      durationMs: !execution && at && turn.endedAt && turn.endedAt > at ? Math.round(turn.endedAt - at) : undefined,
      ...shareOf(turn.requests, active, place),
      model: turn.requests
        .slice(from)
        .find(({ model }) => model)
        ?.model?.slice(0, 200),
      agent,
    },
  }));
}
