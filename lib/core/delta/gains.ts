import { type Effect, effectOf } from "./delta";
import type { ScorePair } from "./interval";
import { cohortsOf } from "./models";
import type { TaskPair } from "./pairs";
import { groupsOf, taskKey } from "./trial";

export type Gainer = Effect & Pick<TaskPair, "agent" | "model">;

export type GainComparison = {
  judge: string | null;
  sharedTasks: number;
  /** Largest gain first. */
  gainers: Gainer[];
  /** The first's gain minus the second's, paired by task. */
  lead: Effect;
};

const gainOf = ({ withSkill, withoutSkill }: ScorePair): number => withSkill - withoutSkill;

/** What skills add to each model, among those that one judge scored on the same tasks. Largest comparison first. */
export function compareGains(pairs: TaskPair[]): GainComparison[] {
  const named = pairs.filter((pair) => pair.model !== null);
  return groupsOf(named, (pair) => pair.judge)
    .flatMap((judged) => {
      const solvers = groupsOf(judged, (pair) => [pair.agent, pair.model]).map((own) => ({
        agent: own[0].agent,
        model: own[0].model,
        results: new Map(own.map((pair) => [taskKey(pair), pair.overall])),
      }));
      return cohortsOf(solvers).flatMap(({ solvers: members, shared }) => {
        const ranked = members
          .flatMap(({ results, ...who }) => {
            const scores = shared.flatMap((task) => results.get(task) ?? []);
            const effect = effectOf(scores);
            return effect ? [{ gainer: { ...who, ...effect }, gains: scores.map(gainOf) }] : [];
          })
          .sort((a, b) => b.gainer.delta - a.gainer.delta);
        const [first = [], second = []] = ranked.map(({ gains }) => gains);
        const lead = effectOf(first.map((withSkill, task) => ({ withSkill, withoutSkill: second[task] ?? 0 })));
        const gainers = ranked.map(({ gainer }) => gainer);
        return lead ? [{ judge: judged[0].judge, sharedTasks: shared.length, gainers, lead }] : [];
      });
    })
    .sort((a, b) => b.gainers.length - a.gainers.length || b.sharedTasks - a.sharedTasks);
}
