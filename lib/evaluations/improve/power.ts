import { MIN_TASKS, moreTasksToSettle, pairedInterval, type ScorePair } from "@/lib/core/delta/interval";
import { casesToHoldOut, sizesOf } from "./split";

/** The gain that advice is given for, where none was measured. */
export const MODEST_GAIN = 10;

/** The smallest gain whose interval could be above 0 on so many held-out cases; null if none could. */
export function leastProvableGain(heldOut: number, isPassOrFail: boolean): number | null {
  if (heldOut < MIN_TASKS) return null;
  const pairs = (pair: (index: number) => ScorePair): ScorePair[] =>
    Array.from({ length: heldOut }, (_, at) => pair(at));
  // With graded scores, the best case is that all gain alike.
  if (!isPassOrFail) return pairedInterval(pairs(() => ({ withSkill: 50, withoutSkill: 50 })))[1];
  for (let mended = 1; mended <= heldOut; mended++) {
    const [low] = pairedInterval(pairs((index) => ({ withSkill: index < mended ? 100 : 0, withoutSkill: 0 })));
    if (low > 0) return (100 * mended) / heldOut;
  }
  return null;
}

/** The fewest cases, over all three parts, that could prove such a gain. */
export function casesToProve(gain: number, isPassOrFail: boolean): number {
  let cases = 1;
  while ((leastProvableGain(sizesOf(cases).test, isPassOrFail) ?? Infinity) > gain) cases += 2;
  return cases;
}

/** About how many cases in all would prove the gain that these pairs show, if it and their spread held. */
export function casesToSettle(pairs: ScorePair[]): number | null {
  const more = moreTasksToSettle(pairs);
  return more === null ? null : casesToHoldOut(pairs.length + more);
}
