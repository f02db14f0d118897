import { LRUCache } from "lru-cache";
import type { Gate, GateSkill } from "@/lib/core/gate/gate";
import type { Policy } from "@/lib/core/gate/policy";
import type { Match } from "@/lib/core/gate/rank";
import { type Basis, search } from "@/lib/search/relevance";
import type { SearchIndex } from "@/lib/search/search-index";

export interface KnownSkill extends GateSkill {
  /** Its place in `skills`, and its key in the index. */
  key: number;
}

/** All that the gate knows of the catalog at one moment. It never changes, so long work may pause and carry on. */
export interface Snapshot {
  /** The skills that have a version, with holes where one has gone. */
  skills: readonly (KnownSkill | undefined)[];
  index: SearchIndex;
  /** The median score, which stands in for a skill with too few runs. */
  standInScore: number;
  /** Changes whenever scores do. */
  scoresEdition: string;
  /** Shared by the snapshots of one catalog. */
  memos: Memos;
}

export type Search = Basis & { matches: Match<KnownSkill>[] };

export function searchFor({ skills, index }: Snapshot, task: string): Search {
  const { relevant, signature, bar } = search(index, task);
  return {
    signature,
    bar,
    matches: relevant.map(({ key, relevance }) => ({ skill: skills[key] as KnownSkill, relevance })),
  };
}

export function matchesFor(snapshot: Snapshot, task: string): Match<KnownSkill>[] {
  return searchFor(snapshot, task).matches;
}

const MOST_REMEMBERED = 40;

export type Memos = LRUCache<string, object>;

export function noMemos(): Memos {
  return new LRUCache({ max: MOST_REMEMBERED });
}

/** Names what depends on the catalog and a policy, and so on scores where the policy does. */
export function memoKey(snapshot: Snapshot, policy: Policy, name: string): string {
  return JSON.stringify([name, policy, policy.minExecutionScore !== null && snapshot.scoresEdition]);
}

/** Keeps a result for as long as the catalog and the policy stand, so that pages do not walk a large catalog each time. */
export function memoFor<T extends object>(
  snapshot: Snapshot,
  { policy, staging }: Gate,
  name: string,
  compute: () => T,
): T {
  const key = memoKey(snapshot, policy, `${name} ${staging.edition}`);
  const result = snapshot.memos.get(key) ?? compute();
  snapshot.memos.set(key, result);
  return result as T;
}
