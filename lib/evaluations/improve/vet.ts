import { isAppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { findingsOnlyIn } from "@/lib/quality/change/new-findings";
import type { Evaluation } from "@/lib/quality/evaluator/evaluate";
import { rateOffThread } from "@/lib/quality/evaluator/rate-off-thread";
import { isSerious } from "@/lib/quality/evaluator/score";
import { mainText, type Subject } from "../subject";
import { patched, patchOf } from "./edit";
import { phrasesIn } from "./phrases";
import type { Draft } from "./propose";
import type { Candidate, Evidence, Target } from "./schemas";

interface Grounds {
  subject: Subject;
  target: Target;
  rating: Evaluation;
  evidence: Evidence[];
  /** Of the cases that are not held out, which must not sway the choice. */
  phrases: Set<string>;
}

export const rate = ({ name, files }: Subject): Promise<Evaluation> => rateOffThread({ folder: name, files });

const tokensOf = ({ tokens: { always, onUse } }: Evaluation): { always: number; onUse: number } => ({ always, onUse });

/** Makes a proposer's draft a patch, and says why it must not be run, if so. Nothing here asks a model. */
export async function vet(draft: Draft, number: number, grounds: Grounds): Promise<Candidate> {
  const { subject, target, rating, evidence, phrases } = grounds;
  const answers = evidence.filter(({ id }) => draft.answers.includes(id));
  const named = { number, summary: draft.summary, answers };
  try {
    const patch = patchOf(subject, target, draft.edits);
    const edited = patched(subject, patch);
    const after = await rate(edited);
    const [copied] = phrasesIn(mainText(edited), phrases);
    const refusals = [
      ...(answers.length === 0 ? ["It answers none of the evidence."] : []),
      ...(copied ? [`It copies ${quote(copied)} from what it is tested on.`] : []),
      ...findingsOnlyIn(after.findings, rating.findings)
        .filter(isSerious)
        .map(({ rule, message }) => `It has a new serious finding, ${rule}: ${message}`),
    ];
    return { ...named, patch, tokens: { before: tokensOf(rating), after: tokensOf(after) }, refusals };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { ...named, patch: null, tokens: null, refusals: [error.message] };
  }
}

/** Running an edit again would cost as much, and give it a second chance of a lucky gain. */
export function refusingRepeats(candidates: Candidate[], earlier: Candidate[]): Candidate[] {
  const run = [...earlier, ...candidates].filter(({ refusals }) => refusals.length === 0);
  return candidates.map((candidate) => {
    const first = run.find(({ number, patch }) => number < candidate.number && patch === candidate.patch);
    return first ? { ...candidate, refusals: [`It is the same edit as candidate ${first.number}.`] } : candidate;
  });
}
