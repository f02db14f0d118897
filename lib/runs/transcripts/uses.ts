import { skillNameProblem } from "@/lib/common/skill-id";
import type { ExecutionRecord } from "../record";
import { runId, shortName } from "./run-id";
import { contextBefore, emptyShare, type Payer, type Share, split } from "./shares";
import type { Activation, Turn } from "./turn";

/** For how many further prompts a run stays open to its agent's report. */
export const OPEN_FOR_PROMPTS = 3;

export interface Use {
  /** Names, counts and ids only. */
  record: ExecutionRecord & { id: string };
  reported: boolean;
  activation: Activation;
  turn: Turn;
}

interface Tally extends Payer {
  id: string;
  activation: Activation;
  turn: Turn;
}

function talliesOf(turn: Turn): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const activation of turn.activations.toSorted((a, b) => a.from - b.from)) {
    const { skill, from, execution, prompt } = activation;
    if (skillNameProblem(skill) !== null) continue;
    const key = execution ?? shortName(skill);
    if (tallies.has(key)) continue;
    const [id, context] = [execution ?? runId(prompt ?? turn.id, skill), contextBefore(activation, turn.requests)];
    tallies.set(key, { id, from, context, share: emptyShare(), activation, turn });
  }
  return [...tallies.values()];
}

/** A subagent works for the skills that were active when it started, and for those that it loads. Gives the latter. */
function joinSubagent(subagent: Turn, parent: Turn, active: Tally[]): Tally[] {
  const began = parent.requests.findLastIndex(({ at }) => !at || !subagent.startedAt || at <= subagent.startedAt);
  const own = talliesOf(subagent);
  const again = (tally: Tally): Tally | undefined =>
    own.find(({ activation }) => shortName(activation.skill) === shortName(tally.activation.skill));
  const served = active.filter((tally) => tally.from <= Math.max(began, 0) || again(tally));
  const added = own.filter((tally) => !served.some((other) => again(other) === tally));
  // A subagent starts from a context of its own, unless it was given a copy of the conversation.
  const payers = served.map(({ share, context }) => ({
    from: 0,
    share,
    context: subagent.parent?.sharesContext ? context : 0,
  }));
  split(subagent.requests, [...payers, ...added]);
  for (const tally of served) {
    const { folder, text } = again(tally)?.activation ?? {};
    tally.activation = { folder, text, ...tally.activation };
  }
  return added;
}

/** A skill may begin by asking the user something. Its work then goes on until the agent reports it, in a later turn. */
function joinLaterTurns(tally: Tally, later: Turn[]): void {
  const last = later.findIndex(({ reports }) => reports.has(tally.id));
  for (const turn of later.slice(0, last + 1)) {
    const end = Math.min(
      (turn.reports.get(tally.id) ?? Number.POSITIVE_INFINITY) + 1,
      ...turn.activations.map(({ from }) => from),
    );
    split(turn.requests.slice(0, end), [{ ...tally, from: 0 }]);
  }
}

function countsOf(
  { microUsd, inheritedTokens, ...tokens }: Share,
  summed?: boolean,
): Pick<ExecutionRecord, "inputTokens" | "outputTokens" | "inheritedTokens" | "costUsd"> {
  // Agents write zeros where they measured nothing.
  const measured = tokens.inputTokens > 0 && { ...tokens, ...(!summed && { inheritedTokens }) };
  return { ...measured, ...(microUsd > 0 && { costUsd: microUsd / 1e6 }) };
}

function toUse({ id, activation, turn, share }: Tally, agent: string, reports: Set<string>): Use {
  const { skill, from, at, execution, invokedBy } = activation;
  const { endedAt } = turn;
  const reported = Boolean(activation.reported) || reports.has(id);
  const record = {
    id,
    skill,
    success: null,
    // The MCP server gave its own runs their source, and times them itself.
    source: execution ? undefined : ("agent" as const),
    at: at === undefined ? undefined : new Date(at).toISOString(),
    durationMs: !execution && at && endedAt && endedAt > at ? Math.round(endedAt - at) : undefined,
    ...countsOf(share, turn.summed),
    model: turn.requests
      .slice(from)
      .find(({ model }) => model)
      ?.model?.slice(0, 200),
    agent,
    invokedBy,
    interrupted: (turn.interrupted && !reported) || undefined,
  };
  return { record, reported, activation, turn };
}

/**
 * One run for each skill that a turn used, its outcome unknown. `turns` are one conversation's, in order, and
 * `subagents` are the turns of the subagents that it started.
 */
export function usesIn(turns: Turn[], agent: string, subagents: Turn[] = []): Use[] {
  const byParent = new Map<string | undefined, Turn[]>();
  for (const turn of subagents) byParent.set(turn.parent?.turn, [...(byParent.get(turn.parent?.turn) ?? []), turn]);
  const reports = new Set([...turns, ...subagents].flatMap((turn) => [...turn.reports.keys()]));
  const byId = new Map<string, Tally>();
  for (const [place, turn] of turns.entries()) {
    const active = talliesOf(turn);
    split(turn.requests, active);
    const delegated = (byParent.get(turn.id) ?? []).flatMap((subagent) => joinSubagent(subagent, turn, active));
    for (const tally of active)
      if (!turn.reports.has(tally.id)) joinLaterTurns(tally, turns.slice(place + 1, place + 1 + OPEN_FOR_PROMPTS));
    for (const tally of [...active, ...delegated]) {
      // Subagents of one turn that load the same skill make one run.
      const share = byId.get(tally.id)?.share;
      if (!share) byId.set(tally.id, tally);
      else for (const count of Object.keys(share) as (keyof Share)[]) share[count] += tally.share[count];
    }
  }
  return Array.from(byId.values(), (tally) => toUse(tally, agent, reports));
}

export function failedLoadsIn(turns: Turn[]): { id: string; skill: string; at?: number }[] {
  return turns.flatMap(({ id, failedLoads, activations }) =>
    failedLoads
      .filter(
        ({ skill }) =>
          skillNameProblem(skill) === null &&
          !activations.some((loaded) => shortName(loaded.skill) === shortName(skill)),
      )
      .map((load) => ({ id: runId(id, load.skill), ...load })),
  );
}
