import { plural, quote } from "@/lib/common/text";
import { verdictOf } from "@/lib/core/delta/interval";
import type { Output } from "../step-schemas";
import { canProve } from "./estimate";
import type { Outline } from "./plan";
import { casesToProve, casesToSettle, MODEST_GAIN } from "./power";
import type { Proof } from "./schemas";
import type { Sizes } from "./split";
import { CASE_WORDS, gainWords, modestGainWords, tooFewWords } from "./words";

export interface Verdict {
  proven: boolean;
  conclusion: string;
  casesNeeded: number | null;
}

const unproven = (why: string, casesNeeded: number | null = null): Verdict => ({
  proven: false,
  conclusion: `Nothing was proven. ${why}`,
  casesNeeded,
});

/** With no gain to go by, it speaks of a modest one, unless the suite could have shown that. */
function withoutGain(why: string, outline: Outline, cases: number): Verdict {
  const needed = casesToProve(MODEST_GAIN, outline.isPassOrFail);
  return cases < needed ? unproven(`${why} ${modestGainWords(outline)}`, needed) : unproven(why);
}

function whyNoWinner(rounds: Output<"edits">[]): string {
  const candidates = rounds.flatMap((round) => round.candidates);
  if (rounds.every(({ evidence }) => evidence.length === 0)) return "Nothing went wrong that it could learn from.";
  if (candidates.length === 0) return "The model proposed no edit.";
  if (candidates.every(({ refusals }) => refusals.length > 0)) return "Every candidate was refused.";
  return "No candidate did better than the present version.";
}

/** A candidate with a new serious finding is never run, so it has no proof to judge. */
function verdictOnProof(proof: Proof, outline: Outline, cases: number): Verdict {
  const { effect, copied, pairs } = proof;
  const [figures, word] = [gainWords(proof, outline.target), CASE_WORDS[outline.target]];
  if (copied[0])
    return unproven(`The edit gave ${figures}, but it copies ${quote(copied[0])} from what it is tested on.`);
  if (verdictOf(effect.cases, effect.interval) === "helps")
    return { proven: true, conclusion: `Proven: ${figures}.`, casesNeeded: null };
  if (effect.gain <= 0) return withoutGain(`The edit gave ${figures}, which is no gain.`, outline, cases);
  const needed = casesToSettle(
    pairs.map(({ before, after }) => ({ withoutSkill: before.score, withSkill: after.score })),
  );
  const advice = needed ? `would take about ${plural(needed, word)} in all` : `would take over 2,000 ${word}s`;
  return unproven(`The edit gave ${figures}. Proving such a gain ${advice}.`, needed);
}

/** Of an improvement that ran to its end. */
export function verdictOn(outline: Outline, sizes: Sizes, rounds: Output<"edits">[], proof: Proof | null): Verdict {
  const cases = sizes.learn + sizes.choose + sizes.test;
  if (proof) return verdictOnProof(proof, outline, cases);
  return withoutGain(canProve(outline, sizes.test) ? whyNoWinner(rounds) : tooFewWords(outline, cases), outline, cases);
}
