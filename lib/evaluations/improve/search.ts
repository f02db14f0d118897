import { AppError } from "@/lib/common/errors";
import { formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { effectOf } from "@/lib/core/delta/delta";
import { meanPair } from "@/lib/core/delta/pairs";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { Evaluation } from "@/lib/quality/evaluator/evaluate";
import { clip } from "../clip";
import { type Context, once, record } from "../context";
import type { Output } from "../step-schemas";
import { mainText } from "../subject";
import { type Arm, type Bench, pairsOf } from "./bench";
import { patched } from "./edit";
import { canProve } from "./estimate";
import { phrasesIn, phrasesOf, withholding } from "./phrases";
import { type Outline, type Reason, ROUNDS } from "./plan";
import { propose } from "./propose";
import type { Candidate, Clue } from "./schemas";
import { type Split, sizesOf, splitCases } from "./split";
import { rate, refusingRepeats, vet } from "./vet";

const MOST_FINDINGS = 10;
/** A mean of exact scores can be a rounding error off. */
const TIE = 1e-9;

const variantOf = ({ number }: Candidate): string => `candidate ${number}`;
const sizeOf = ({ tokens }: Candidate): number => (tokens ? tokens.after.always + tokens.after.onUse : 0);
const allBroke = (what: string): AppError => new AppError("unavailable", `Every run ${what} broke.`);

function armOf({ subject }: Context, candidate: Candidate): Required<Arm> {
  return { subject: patched(subject, candidate.patch ?? ""), variant: variantOf(candidate) };
}

function otherClues({ findings }: Evaluation, reasons: Reason[]): Clue[] {
  const own = findings.filter(({ file }) => file === MAIN_FILE).sort((a, b) => b.weight - a.weight);
  return [
    ...own.slice(0, MOST_FINDINGS).map(({ line, message, fix }): Clue => {
      return { kind: "finding", summary: `Line ${line}: ${message}`, detail: { fix } };
    }),
    ...reasons.map(({ reason, count }): Clue => {
      return { kind: "reason", summary: `${plural(count, "failed run")} gave the reason “${clip(reason, 1000)}”` };
    }),
  ];
}

/** Runs the candidates beside the present version. The largest gain wins and, of equals, the shortest. */
async function compare<Case>(
  context: Context,
  bench: Bench<Case>,
  cases: Case[],
  candidates: Candidate[],
): Promise<Output<"selection">> {
  if (candidates.length === 0) return { gains: [], winner: null };
  const runs = await bench.measure(cases, [
    { subject: context.subject },
    ...candidates.map((each) => armOf(context, each)),
  ]);
  const gains = candidates
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .flatMap((candidate) => {
      const effect = effectOf(pairsOf(runs, variantOf(candidate)).map(({ overall }) => overall));
      return effect ? [{ candidate: candidate.number, gain: effect.delta }] : [];
    });
  if (gains.length === 0) throw allBroke("that was to choose among the candidates");
  const most = Math.max(...gains.map(({ gain }) => gain));
  return { gains, winner: gains.find(({ gain }) => gain > TIE && gain > most - TIE)?.candidate ?? null };
}

async function prove<Case>(context: Context, bench: Bench<Case>, split: Split<Case>, winner: Candidate): Promise<void> {
  const arm = armOf(context, winner);
  const runs = await bench.measure(split.test, [{ subject: context.subject }, arm]);
  const pairs = pairsOf(runs, arm.variant);
  const effect = effectOf(pairs.map(({ overall }) => overall));
  if (!effect) throw allBroke("of the held-out test");
  const titles = new Map(split.test.map((each) => [bench.nameOf(each), bench.titleOf(each)]));
  const solves = (task: string, variant?: string): string[] =>
    runs.flatMap((run) => (run.task === task && run.variant === variant && !run.error && run.solve) || []);
  const tokens = meanPair(pairs.map(({ totalTokens }) => totalTokens));
  const texts = Object.values(split).flat().flatMap(bench.textsOf);
  const { tasks: cases, withoutSkill: before, withSkill: after, delta: gain, interval } = effect;
  await record(context, "proof", {
    candidate: winner.number,
    effect: { cases, before, after, gain, interval },
    pairs: pairs.map(({ task, overall }) => ({
      name: titles.get(task) ?? task,
      before: { score: overall.withoutSkill, solves: solves(task) },
      after: { score: overall.withSkill, solves: solves(task, arm.variant) },
    })),
    solverTokens: tokens && { before: tokens.withoutSkill, after: tokens.withSkill },
    copied: phrasesIn(mainText(arm.subject), phrasesOf(texts, [mainText(context.subject)])).slice(0, 10),
  });
}

/**
 * Learns from some cases, chooses a candidate on others, and tests it on the rest. The split, the candidates and the
 * choice are kept as first made: resuming repairs broken runs, and never puts a second candidate to the held-out cases.
 */
export async function search<Case>(
  context: Context,
  bench: Bench<Case>,
  outline: Outline,
  reasons: Reason[],
): Promise<void> {
  if (!canProve(outline, sizesOf(outline.cases).test)) return;
  const [{ subject }, { target }] = [context, outline];
  const { maxTokens: _tokens, maxUsd: _usd, concurrency: _concurrency, ...settings } = context.settings;
  const dependsOn = [target, bench.source, settings];
  const dealt = splitCases(await bench.cases(), bench.nameOf);
  const split = (await once(
    context,
    { stage: "split", dependsOn },
    async () => dealt as Output<"split">,
  )) as Split<Case>;
  if (!canProve(outline, split.test.length)) return;

  const [learnt, rating] = [await bench.learn(split.learn), await rate(subject)];
  if (!learnt) throw allBroke("that it was to learn from");
  const [seen, chosenBy, heldOut] = [split.learn, split.choose, split.test].map((part) =>
    part.flatMap(bench.textsOf),
  ) as [string[], string[], string[]];
  // A solver's output or an agent's reason may quote a case that the proposer must not see.
  const unseen = phrasesOf([...chosenBy, ...heldOut], [...seen, mainText(subject)]);
  const clues = withholding([...learnt, ...otherClues(rating, reasons)], unseen);
  const evidence = clues.map((clue, index) => ({ id: `E${index + 1}`, ...clue }));
  const grounds = {
    subject,
    target,
    rating,
    evidence,
    phrases: phrasesOf([...seen, ...chosenBy], [mainText(subject)]),
  };

  const rejected: { summary: string; patch: string | null; why: string }[] = [];
  const earlier: Candidate[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const place = { name: String(round), dependsOn };
    const { candidates } = await once(context, { stage: "edits", ...place }, async () => {
      const drafts = evidence.length > 0 ? await propose(context, { target, evidence, rejected }) : [];
      const vetted = drafts.map((draft, index) => vet(draft, rejected.length + index + 1, grounds));
      return { evidence, candidates: refusingRepeats(await Promise.all(vetted), earlier) };
    });
    const sound = candidates.filter(({ refusals }) => refusals.length === 0);
    const compared = await compare(context, bench, split.choose, sound);
    const { gains, winner } = await once(context, { stage: "selection", ...place }, async () => compared);
    const won = candidates.find(({ number }) => number === winner);
    if (won) return prove(context, bench, split, won);
    if (candidates.length === 0) return;
    earlier.push(...candidates);
    for (const { number, summary, patch, refusals } of candidates) {
      const gain = formatSigned(gains.find(({ candidate }) => candidate === number)?.gain);
      rejected.push({ summary, patch, why: refusals.join(" ") || `It changed the score by ${gain} on other cases.` });
    }
  }
}
