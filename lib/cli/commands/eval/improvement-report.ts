import { formatSigned } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson, styled } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import type { ImprovementReport } from "@/lib/evaluations/improve/report";
import { CASE_WORDS, proposalWords, tokenChanges } from "@/lib/evaluations/improve/words";
import type { ResultFlags } from "./flags";
import { hasResult } from "./report";

const ANSWERS_SHOWN = 3;
const COLOURS: Record<string, "green" | "red"> = { "+": "green", "-": "red" };

function printImprovement(report: ImprovementReport): void {
  const { target, split, candidates, proof, conclusion, dropped, proposal } = report;
  for (const line of dropped) print(plain(`Dropped ${line}`));
  for (const { number, summary, answers, refusals, gain } of candidates) {
    const fate = `${formatSigned(gain)} points on the ${plural(split.choose, CASE_WORDS[target])} kept for choosing.`;
    print(`\n${styled("bold", `Candidate ${number}:`)} ${plain(summary)}`);
    for (const each of answers.slice(0, ANSWERS_SHOWN)) print(`  Answers: ${plain(each.summary)}`);
    if (answers.length > ANSWERS_SHOWN) print(`  …and ${answers.length - ANSWERS_SHOWN} more with --json.`);
    if (refusals.length > 0 || gain !== null)
      print(`  ${refusals.length > 0 ? plain(`Refused. ${refusals.join(" ")}`) : fate}`);
  }
  const winner = candidates.find(({ number }) => number === proof?.candidate);
  if (winner && proof) {
    print(`\nCandidate ${winner.number} was tested:`);
    for (const line of winner.patch?.trimEnd().split(/\r?\n/) ?? []) {
      const colour = COLOURS[line.charAt(0)];
      print(colour ? styled(colour, plain(line)) : plain(line));
    }
    print("");
    for (const [label, change, sides] of tokenChanges(winner, proof, target)) print(`${label}: ${change} (${sides}).`);
  }
  if (conclusion) print(`\n${styled("bold", plain(conclusion))}`);
  if (proposal) print(plain(proposalWords(proposal)));
}

/** Prints the report and sets the exit code: 2 if it gave no whole result, 1 if nothing was proven. */
export function concludeImprovement(report: ImprovementReport, { json }: ResultFlags): void {
  if (json) printJson(report);
  else printImprovement(report);
  if (hasResult(report, report.stopped) && !report.proven) answerNo();
  if (report.proposal?.state === "waiting") note(`To decide: skillgauge improve accept|reject ${report.id}`);
}
