import { PROVISIONAL_BELOW } from "./score";

const UNRATED_SUM = 3500;
const MEDIAN_WITHOUT_SKILLS = 50;

/** The score that the default order uses: a skill's own from 10 runs, else the median. */
export function blendedScore(score: number | null, runs: number, median: number): number {
  return score !== null && runs >= PROVISIONAL_BELOW ? score : median;
}

/** 0.7 × composite + 0.3 × score / 100, from the weighted sum (0 to 7000) so that equal blends tie exactly. */
export function defaultBlend(weightedSum: number | null, score: number): number {
  return ((weightedSum ?? UNRATED_SUM) + 30 * score) / 10_000;
}

/** The median of whole scores, given how many skills have each score from 0 to 100. */
export function medianScore(skillsByScore: ArrayLike<number>): number {
  const counts = Array.from(skillsByScore);
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return MEDIAN_WITHOUT_SKILLS;
  const nth = (rank: number): number => {
    let seen = 0;
    return counts.findIndex((count) => {
      seen += count;
      return seen >= rank;
    });
  };
  return (nth(Math.floor((total + 1) / 2)) + nth(Math.ceil((total + 1) / 2))) / 2;
}
