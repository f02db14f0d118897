import { LRUCache } from "lru-cache";
import { chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import type { Gate } from "@/lib/core/gate/gate";
import { decide } from "@/lib/core/gate/rank";
import { byCount, type CountedQuery } from "../gaps/cluster-by-topic";
import { matchesOfCall } from "../retrieval/call-matches";
import { memoFor, type Snapshot } from "../snapshot/snapshot";
import { type QuerySource, TEXTS_PER_READ } from "./query-source";

/** A query with the skills that it gets now and would get, in order. */
export interface AnswerChange extends CountedQuery {
  from: string[];
  to: string[];
}

/** By a query's digest; null where the answer stays. */
type Answers = Map<string, Omit<AnswerChange, "count"> | null>;

const PROPOSALS_KEPT = 3;

/**
 * `topK` and `rankBy` admit and reject nothing, so only asking each query under both policies shows what they do.
 * Past `deadline` the rest are left pending, and the next call carries on.
 */
export async function answerChanges(
  snapshot: Snapshot,
  live: Gate,
  proposed: Gate,
  source: QuerySource,
  deadline = Number.POSITIVE_INFINITY,
): Promise<{ changes: AnswerChange[]; pending: number }> {
  if (live.policy.topK === proposed.policy.topK && live.policy.rankBy === proposed.policy.rankBy)
    return { changes: [], pending: 0 };
  const kept = memoFor(snapshot, live, "answers", () => new LRUCache<string, Answers>({ max: PROPOSALS_KEPT }));
  const name = JSON.stringify([proposed.policy, snapshot.scoresEdition]);
  const answers: Answers = kept.get(name) ?? new Map();
  kept.set(name, answers);
  const unasked = source.counts.filter(([digest]) => !answers.has(digest)).map(([digest]) => digest);
  let pending = unasked.length;
  for (const digests of chunks(unasked, TEXTS_PER_READ)) {
    for (const past of await source.texts(digests)) {
      const matches = matchesOfCall(snapshot, past);
      const answer = (gate: Gate): string[] =>
        decide(gate, matches, snapshot.standInScore).ranked.map(({ skill }) => skill.id);
      const [from, to] = [answer(live), answer(proposed)];
      answers.set(past.digest, from.join() === to.join() ? null : { query: past.query, from, to });
      await giveWay();
    }
    pending -= digests.length;
    if (performance.now() > deadline) break;
  }
  const changes = source.counts.flatMap(([digest, count]) => {
    const change = answers.get(digest);
    return change ? { ...change, count } : [];
  });
  return { changes: changes.sort(byCount), pending };
}
