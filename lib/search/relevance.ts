import { MAX_WEIGHT, USER_ONLY } from "./document";
import { wantedOf } from "./exclusions";
import { RAREST, weighQuery } from "./query";
import { type Hit, scoreQuery } from "./score";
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

/** The skills that clear the relevance floor, in no order. */
export function findRelevant(index: SearchIndex, task: string): Relevant[] {
  const query = weighQuery(index, wantedOf(task));
  if (query.terms.length === 0) return [];
  const covered = FLOOR.coverage * query.mass * MAX_WEIGHT;
  const chance = Math.sqrt(Math.max(1, query.mass / RAREST / FLOOR.shortTask));
  const evident = FLOOR.evidence * UNIT * chance * (1 + (FLOOR.foreign * query.unknownMass) / query.mass);
  const least = Math.min(covered, evident);
  // One shared word is a coincidence, unless it is much of the task.
  const hits = scoreQuery(index, query, {
    least,
    leastAlone: covered,
    shareOfBest: FLOOR.shareOfBest,
    without: USER_ONLY,
  });
  const best = bestScore(hits);
  const confidence = best / (best + least / 2);
  return hits.map(({ key, score }) => ({ key, relevance: confidence * (score / best) ** STEEPNESS }));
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
