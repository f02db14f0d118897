import type { PastQuery } from "../query-log/record-calls";
import { type KnownSkill, type Search, type Snapshot, searchFor } from "../snapshot/snapshot";

export type Candidate = [key: number, relevance: number];

/** A candidate that was never imported is unrated, and so passes no gate. */
const UNKNOWN: KnownSkill = {
  key: 0,
  id: "",
  agentGenerated: false,
  runs: 0,
  passes: 0,
  executionScore: null,
  hurts: false,
  versions: [],
};

/** The relevant skills of a call, live or replayed: another router's matches where it gave some, else a search. */
export function searchOfCall(snapshot: Snapshot, { query, candidates }: PastQuery): Search {
  if (candidates === null) return searchFor(snapshot, query);
  const matches = (JSON.parse(candidates) as Candidate[]).map(([key, relevance]) => ({
    skill: snapshot.skills[key] ?? UNKNOWN,
    relevance,
  }));
  return { signature: 0, bar: 0, matches };
}

export function matchesOfCall(snapshot: Snapshot, past: PastQuery): Search["matches"] {
  return searchOfCall(snapshot, past).matches;
}

/** In a fixed order, each skill once at its highest relevance, without those of none. */
export function encodeCandidates(candidates: Candidate[]): string {
  const highest = new Map(candidates.filter(([, relevance]) => relevance > 0).sort((a, b) => a[1] - b[1]));
  return JSON.stringify([...highest].sort((a, b) => a[0] - b[0]));
}
