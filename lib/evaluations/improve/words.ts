import { shortDigest } from "@/lib/catalog/versions";
import { formatCompact, formatInterval, formatNumber, formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Outline } from "./plan";
import { casesToProve, leastProvableGain, MODEST_GAIN } from "./power";
import type { Proposal } from "./report";
import type { Candidate, Evidence, Proof, Target } from "./schemas";
import { sizesOf } from "./split";

export const CASE_WORDS: Record<Target, string> = { instructions: "task", description: "prompt" };

export const EVIDENCE_WORDS: Record<Evidence["kind"], string> = {
  criterion: "Criterion",
  solve: "Solve",
  trigger: "Trigger",
  finding: "Finding",
  reason: "Agents' reason",
};

export function modestGainWords({ target, isPassOrFail }: Outline): string {
  const cases = plural(casesToProve(MODEST_GAIN, isPassOrFail), CASE_WORDS[target]);
  return `Proving a gain of ${MODEST_GAIN} points takes at least ${cases}.`;
}

export function tooFewWords(outline: Outline, cases: number): string {
  const [word, least] = [CASE_WORDS[outline.target], casesToProve(100, outline.isPassOrFail)];
  return `With ${plural(cases, word)} the suite is too small to prove anything: even the largest gain takes ${least}.`;
}

/** What so many cases could prove at best, said before anything is spent. */
export function powerWarning(outline: Outline): string {
  const { test } = sizesOf(outline.cases);
  const least = leastProvableGain(test, outline.isPassOrFail);
  if (least === null) return `${tooFewWords(outline, outline.cases)} ${modestGainWords(outline)}`;
  const reach = `With ${plural(test, CASE_WORDS[outline.target])} held out, no gain under ${Math.floor(least)} points can be proven.`;
  return least > MODEST_GAIN ? `${reach} ${modestGainWords(outline)}` : reach;
}

/** "+37.5 points (95% interval +22 to +53) on 6 held-out tasks" */
export function gainWords({ effect: { gain, interval, cases } }: Proof, target: Target): string {
  const range = formatInterval(interval, { signed: true });
  return `${formatSigned(gain)} points (95% interval ${range}) on ${plural(cases, `held-out ${CASE_WORDS[target]}`)}`;
}

/** What an edit does to tokens, as a label, the change, and both sides. */
export function tokenChanges(
  { tokens }: Candidate,
  { solverTokens }: Proof,
  target: Target,
): [string, string, string][] {
  const [label, part] =
    target === "description"
      ? (["Tokens in every prompt", "always"] as const)
      : (["Tokens when it loads", "onUse"] as const);
  const line = (
    name: string,
    before: number,
    after: number,
    format: (value: number) => string,
  ): [string, string, string] => [name, formatSigned(after - before, 0), `${format(before)} to ${format(after)}`];
  return [
    ...(tokens ? [line(label, tokens.before[part], tokens.after[part], formatNumber)] : []),
    ...(solverTokens ? [line("Tokens to solve a task", solverTokens.before, solverTokens.after, formatCompact)] : []),
  ];
}

export function proposalWords({ state, decidedBy, reason, version }: Proposal): string {
  const why = reason ? ` “${reason}”` : "";
  if (state === "rejected") return `Rejected by ${decidedBy}.${why}`;
  if (state === "outdated") return "The skill has changed since this edit was tested, so it can no longer be accepted.";
  const fate = "marked as a model's work, which no deployment serves without a curator's approval";
  if (state === "waiting") return `Nothing has changed yet. Accepting it makes a new version, ${fate}.`;
  return `Accepted by ${decidedBy}. It is version ${shortDigest(version ?? "")}, ${fate}.${why}`;
}
