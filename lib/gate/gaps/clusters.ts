import { explainHold, type Hold } from "@/lib/core/gate/explain";
import type { Gate } from "@/lib/core/gate/gate";
import type { KnownSkill } from "../snapshot/snapshot";
import { type CountedQuery, clusterByTopic, type Topic, toTopic } from "./cluster-by-topic";

export interface Unserved extends CountedQuery {
  /** The best match, which the gate holds back; null where nothing matches. */
  missed: KnownSkill | null;
}

export type Cluster = Topic & { distinctQueries: number } & (
    | { kind: "write" }
    | ({ kind: "mend"; skill: string } & Hold)
  );

/** Of the distinct unserved queries, the commonest first. */
export const MOST_CLUSTERED = 1000;
const EXAMPLES = 10;

/** Two work lists in one, most wanted first: topics with no skill, and held-back skills with the queries they would serve. */
export function clusterUnserved(gate: Gate, unserved: Unserved[]): Cluster[] {
  const bySkill = new Map<KnownSkill | null, CountedQuery[]>();
  for (const { missed, query, count } of unserved) {
    if (!bySkill.get(missed)?.push({ query, count })) bySkill.set(missed, [{ query, count }]);
  }
  const write = clusterByTopic(bySkill.get(null) ?? []).map((topic): Cluster => ({ kind: "write", ...shorten(topic) }));
  const mend = [...bySkill].flatMap(([skill, queries]): Cluster[] => {
    const hold = skill && explainHold(gate, skill);
    return hold ? [{ kind: "mend", skill: skill.id, ...hold, ...shorten(toTopic(queries)) }] : [];
  });
  return [...write, ...mend].sort((a, b) => b.count - a.count);
}

function shorten(topic: Topic): Topic & { distinctQueries: number } {
  return { ...topic, distinctQueries: topic.queries.length, queries: topic.queries.slice(0, EXAMPLES) };
}
