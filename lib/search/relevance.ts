import type { Changes } from "./changes";
import { MAX_WEIGHT, USER_ONLY } from "./document";
import { wantedOf } from "./exclusions";
import { type Query, RAREST, signatureOf, weighQuery } from "./query";
import { type Cutoff, type Hit, scoreQuery } from "./score";
import type { SearchIndex } from "./search-index";

export interface Relevant {
  key: number;
  /** In (0, 1]. */
  relevance: number;
}

/** The most that a word of only one skill could score. The floor is in these, so it moves with the catalog's size. */
const UNIT = RAREST * MAX_WEIGHT;
const FLOOR = {
  /** Enough evidence for a task that weighs up to `shortTask` rare words. Past that, chance matches add up. */
  evidence: 0.6,
  shortTask: 10,
  /** More is asked, up to this much more, as more of the task's words are foreign to the whole catalog. */
  foreign: 0.5,
  /** Or, for a task of a few words, this share of all that it could score. */
  coverage: 0.3,
  /** And never far behind the best match, so that holding that one back does not bring up a stranger. */
  shareOfBest: 0.4,
};

/** Relevance falls steeply behind the best match, so that quality reorders near-equals and no others. */
const STEEPNESS = 4;

/** Raise it with any change to how a query is weighed or scored: saved results of another number are dropped. */
export const SCORER = 1;

/** What a search rested on. It tells whether the same skills would be found in a changed index. */
export interface Basis {
  signature: number;
  /** No document under this score was a hit. */
  bar: number;
}

function cutoffOf({ mass, unknownMass }: Query): Cutoff {
  const covered = FLOOR.coverage * mass * MAX_WEIGHT;
  const chance = Math.sqrt(Math.max(1, mass / RAREST / FLOOR.shortTask));
  const evident = FLOOR.evidence * UNIT * chance * (1 + (FLOOR.foreign * unknownMass) / mass);
  // One shared word is a coincidence, unless it is much of the task.
  return { least: Math.min(covered, evident), leastAlone: covered, shareOfBest: FLOOR.shareOfBest, without: USER_ONLY };
}

/** The skills that clear the relevance floor, in no order. */
export function search(index: SearchIndex, task: string): Basis & { relevant: Relevant[] } {
  const query = weighQuery(index, wantedOf(task));
  const signature = signatureOf(query);
  if (query.terms.length === 0) return { signature, bar: 0, relevant: [] };
  const cutoff = cutoffOf(query);
  const hits = scoreQuery(index, query, cutoff);
  const best = bestScore(hits);
  const confidence = best / (best + cutoff.least / 2);
  return {
    signature,
    bar: Math.floor(Math.max(cutoff.least, best * cutoff.shareOfBest)),
    relevant: hits.map(({ key, score }) => ({ key, relevance: confidence * (score / best) ** STEEPNESS })),
  };
}

/**
 * Whether a search would find the same skills as it did, given that none of those has changed. It would if the task's
 * words weigh what they did, and none of the changed documents reaches the bar.
 */
export function findsTheSame(index: SearchIndex, changes: Changes, task: string, { signature, bar }: Basis): boolean {
  const query = weighQuery(index, wantedOf(task), changes.lookUp);
  if (signatureOf(query) !== signature) return false;
  return scoreQuery([changes.documents], query, { ...cutoffOf(query), least: bar }).length === 0;
}

/** For a person's search box: a much lower floor, and relevance in proportion to the best match. */
export function findLoosely(index: SearchIndex, text: string): Relevant[] {
  const hits = scoreQuery(index, weighQuery(index, text), { least: 1, leastAlone: 1, shareOfBest: 0.2 });
  const best = bestScore(hits);
  return hits.map(({ key, score }) => ({ key, relevance: score / best }));
}

function bestScore(hits: Hit[]): number {
  return hits.reduce((best, hit) => Math.max(best, hit.score), 0);
}
