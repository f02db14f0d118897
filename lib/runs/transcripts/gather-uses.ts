import type { Transcript } from "./line-reader";
import { newTurn, type Turn } from "./turn";
import { failedLoadsIn, type Use, usesIn } from "./uses";

export interface Gathered<Origin> extends Use {
  origin: Origin;
  /** The turns of its conversation that came after. */
  later: Turn[];
}

const billed = ({ record }: Use): number => (record.inputTokens ?? 0) + (record.outputTokens ?? 0);

/** Finds the uses in many transcripts, where a subagent has a file of its own and a fork repeats its original. */
export class UseGatherer<Origin> {
  readonly failedLoads: (ReturnType<typeof failedLoadsIn>[number] & { origin: Origin })[] = [];
  private readonly conversations: { turns: Turn[]; agent: string; origin: Origin }[] = [];
  private readonly subagents = new Map<string, { turns: Map<string, Turn>; agent: string; origin: Origin }>();

  add({ turns: all, agent }: Transcript, origin: Origin): void {
    for (const load of failedLoadsIn(all)) this.failedLoads.push({ ...load, origin });
    for (const turn of all) {
      if (!turn.parent) continue;
      const siblings = this.subagents.get(turn.parent.turn) ?? { turns: new Map(), agent, origin };
      this.subagents.set(turn.parent.turn, siblings);
      siblings.turns.set(turn.parent.thread, turn);
    }
    const turns = all.filter(({ parent }) => !parent);
    if (turns.some(({ activations }) => activations.length > 0)) this.conversations.push({ turns, agent, origin });
  }

  /** Each run once, as the transcript that holds the most of it has it. */
  uses(): Gathered<Origin>[] {
    const known = new Set(this.conversations.flatMap(({ turns }) => turns.map(({ id }) => id)));
    const orphaned = [...this.subagents]
      .filter(([id]) => !known.has(id))
      .map(([id, { agent, origin }]) => ({ turns: [newTurn(id)], agent, origin }));
    const byId = new Map<string, Gathered<Origin>>();
    for (const { turns, agent, origin } of [...this.conversations, ...orphaned]) {
      const subagents = turns.flatMap(({ id }) => [...(this.subagents.get(id)?.turns.values() ?? [])]);
      for (const use of usesIn(turns, agent, subagents)) {
        const [rival, place] = [byId.get(use.record.id), turns.indexOf(use.turn)];
        const later = place < 0 ? [] : turns.slice(place + 1, place + 3);
        if (!rival || billed(use) > billed(rival)) byId.set(use.record.id, { ...use, origin, later });
      }
    }
    return [...byId.values()];
  }
}
