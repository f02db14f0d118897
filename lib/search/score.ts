import { IN_NAME, MAX_WEIGHT } from "./document";
import type { Query, QueryTerm } from "./query";
import type { SearchIndex } from "./search-index";
import { findTerm, SEGMENT_SIZE, type Segment } from "./segment";

export interface Hit {
  key: number;
  score: number;
}

export interface Cutoff {
  /** The least score of a hit; and of one that shares a single word with the query. */
  least: number;
  leastAlone: number;
  /** A hit also needs this share of the best score. */
  shareOfBest: number;
  /** A document with this term is no hit, and sets no bar for the others. */
  without?: number;
}

/** What a skill gains when the query says the whole of its name. */
const NAME_BONUS = 0.5;
/** A tally counts matched words in its low half, and those that are in the name in its high half. */
const TALLY_HALF = 16;

// Searching never waits, so one set of accumulators serves every call.
const sums = new Int32Array(SEGMENT_SIZE);
const tallies = new Int32Array(SEGMENT_SIZE);
const touched = new Uint16Array(SEGMENT_SIZE + 1);

/** Every document past the cutoff. Exact: the pruning (MaxScore) skips only what cannot reach it. */
export function scoreQuery(index: SearchIndex, { terms }: Query, cutoff: Cutoff): Hit[] {
  const hits: Hit[] = [];
  let bar = cutoff.least;
  for (const position of likeliestFirst(index, terms)) {
    const segment = index[position] as Segment;
    const count = accumulate(segment, position, terms, bar / (1 + NAME_BONUS));
    if (cutoff.without !== undefined) clearSums(segment, cutoff.without);
    for (let at = 0; at < count; at++) {
      const slot = touched[at] as number;
      const tally = tallies[slot] as number;
      const named = (tally >> TALLY_HALF) / ((segment.nameTerms[slot] as number) || 1);
      const score = (sums[slot] as number) * (1 + NAME_BONUS * named * named);
      if (score < bar || ((tally & 0xffff) < 2 && score < cutoff.leastAlone)) continue;
      hits.push({ key: position * SEGMENT_SIZE + slot, score });
      bar = Math.max(bar, score * cutoff.shareOfBest);
    }
    sums.fill(0);
    tallies.fill(0);
  }
  return hits.filter((hit) => hit.score >= bar);
}

function clearSums(segment: Segment, term: number): void {
  const found = findTerm(segment, term);
  if (found < 0) return;
  for (const slot of segment.slots.subarray(segment.starts[found], segment.starts[found + 1])) sums[slot] = 0;
}

/** The sooner the best match is met, the more is pruned. It tends to lie where the query's rare terms are. */
function likeliestFirst(index: SearchIndex, terms: QueryTerm[]): number[] {
  const promise = index.map((_, at) => terms.reduce((sum, term) => sum + (term.found[at] === -1 ? 0 : term.weight), 0));
  return [...index.keys()].filter((at) => promise[at]).sort((a, b) => (promise[b] as number) - (promise[a] as number));
}

/** Leaves in `touched` the slots whose sum may reach `least`, and gives their number. */
function accumulate(segment: Segment, position: number, terms: QueryTerm[], least: number): number {
  const present = terms.filter((term) => term.found[position] !== -1);
  let rest = present.reduce((sum, term) => sum + term.weight * MAX_WEIGHT, 0);
  let count = 0;
  for (const term of present) {
    // The lightest terms have the longest lists. Once they cannot make a hit between them, they only add to one.
    if (rest >= least * 0.9) count = addTerm(segment, term, position, count);
    else {
      count = dropBelow(count, least - rest);
      addToTouched(segment, term, position, count);
    }
    rest -= term.weight * MAX_WEIGHT;
  }
  return dropBelow(count, least);
}

function addTerm({ starts, slots, weights }: Segment, term: QueryTerm, position: number, touchedSoFar: number): number {
  const found = term.found[position] as number;
  const { weight } = term;
  const words = term.isWord ? -1 : 0;
  let count = touchedSoFar;
  // No branch in here: this loop is most of a search's time.
  for (let at = starts[found] as number, end = starts[found + 1] as number; at < end; at++) {
    const slot = slots[at] as number;
    const posting = weights[at] as number;
    const sum = sums[slot] as number;
    touched[count] = slot;
    count += (sum - 1) >>> 31;
    sums[slot] = sum + Math.imul(weight, posting & MAX_WEIGHT);
    (tallies[slot] as number) += tallyOf(posting) & words;
  }
  return count;
}

function addToTouched(segment: Segment, term: QueryTerm, position: number, count: number): void {
  const { starts, slots, weights } = segment;
  const found = term.found[position] as number;
  const start = starts[found] as number;
  const end = starts[found + 1] as number;
  // Reading a short list through is quicker than searching it. What it adds to other slots is never read.
  if (count * 12 > end - start) return void addTerm(segment, term, position, count);
  for (let next = 0; next < count; next++) {
    const slot = touched[next] as number;
    let low = start;
    for (let high = end - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((slots[middle] as number) < slot) low = middle + 1;
      else high = middle;
    }
    if (slots[low] !== slot) continue;
    (sums[slot] as number) += term.weight * ((weights[low] as number) & MAX_WEIGHT);
    if (term.isWord) (tallies[slot] as number) += tallyOf(weights[low] as number);
  }
}

function tallyOf(posting: number): number {
  return 1 + (((posting & IN_NAME) >> 7) << TALLY_HALF);
}

function dropBelow(count: number, least: number): number {
  const whole = Math.floor(least) - 1;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const slot = touched[at] as number;
    touched[kept] = slot;
    kept += (whole - (sums[slot] as number)) >>> 31;
  }
  return kept;
}
