import { formatPercent } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson, printTable } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import type { TriggerFigures } from "@/lib/evaluations/triggers/figures";
import type { TriggerReport } from "@/lib/evaluations/triggers/report";
import {
  basisOf,
  expectedWords,
  firedWords,
  insteadWords,
  OUTCOME_WORDS,
  SOURCE_WORDS,
  shareWords,
} from "@/lib/evaluations/triggers/words";
import type { ResultFlags } from "./flags";
import { hasResult } from "./report";

const ROWS_SHOWN = 20;

function printList(headings: string[], rows: string[][]): void {
  print("");
  printTable(headings, rows.slice(0, ROWS_SHOWN));
  if (rows.length > ROWS_SHOWN) print(`…and ${rows.length - ROWS_SHOWN} more with --json.`);
}

const cellsOf = (figures: TriggerFigures): string[] => [
  shareWords(figures.recall, figures.recallInterval),
  shareWords(figures.precision, figures.precisionInterval),
  insteadWords(figures),
];

function printTriggers(report: TriggerReport): void {
  const { prompts, bySkill, bySolver, installed, source, errors } = report;
  if (prompts.length === 0) return;
  print(`\n${plural(prompts.length, "run")} of ${SOURCE_WORDS[source]}, with ${plural(installed, "skill")} installed.`);
  print(`Recall ${formatPercent(report.recall)}: ${basisOf(report, "recall")}.`);
  print(`Precision ${formatPercent(report.precision)}: ${basisOf(report, "precision")}.`);
  if (report.instead.length > 0) print(plain(`Fired instead: ${insteadWords(report)}.`));
  if (errors > 0) print(`Left out: ${plural(errors, "run")} that broke.`);
  const measures = [">Recall", ">Precision", "Fired instead"];
  const concerned = bySkill.filter(({ recall, precision }) => recall !== null || precision !== null);
  const weakestFirst = concerned.toSorted(
    (a, b) => Math.min(a.recall ?? 1, a.precision ?? 1) - Math.min(b.recall ?? 1, b.precision ?? 1),
  );
  if (bySkill.length > 1 && concerned.length > 0)
    printList(
      ["Skill", ...measures],
      weakestFirst.map((row) => [row.skill, ...cellsOf(row)]),
    );
  if (bySolver.length > 1)
    printList(
      ["Solver", ...measures],
      bySolver.map((row) => [row.solver, ...cellsOf(row)]),
    );
  const amiss = prompts
    .filter(({ outcome }) => outcome !== "right")
    .map((run) => [
      run.prompt.slice(0, 70),
      OUTCOME_WORDS[run.outcome],
      expectedWords(run),
      firedWords(run),
      ...(bySolver.length > 1 ? [run.solver] : []),
    ]);
  if (amiss.length > 0)
    printList(["Prompt", "Outcome", "Expected", "Fired", ...(bySolver.length > 1 ? ["Solver"] : [])], amiss);
}

/** Prints the report and sets the exit code: 2 if it gave no whole result, 1 if a figure is under its minimum. */
export function concludeTriggers(report: TriggerReport, { json, minRecall, minPrecision }: ResultFlags): void {
  if (json) printJson(report);
  else printTriggers(report);
  if (!hasResult(report, report.stopped)) return;
  for (const [measure, least] of [
    ["recall", minRecall],
    ["precision", minPrecision],
  ] as const) {
    const share = report[measure];
    if (least === undefined || (share !== null && share + 1e-9 >= least)) continue;
    note(
      `It fails --min-${measure} ${least}: ${share === null ? basisOf(report, measure) : `its ${measure} is ${formatPercent(share, 1)}`}.`,
    );
    answerNo();
  }
}
