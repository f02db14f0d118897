import { formatPercent, formatSigned } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson, printTable, styled } from "@/lib/common/terminal";
import type { Check } from "@/lib/evaluations/check-schema";
import { describeCheck } from "@/lib/evaluations/describe-check";
import { budgetToFinish } from "@/lib/evaluations/estimate";
import { describeSpent } from "@/lib/evaluations/meter";
import { describeProgress } from "@/lib/evaluations/report/progress";
import type { Progress, Report, SkillReport, Standing } from "@/lib/evaluations/report/report-schema";
import { allNotes, headlineSentence, weakSpots } from "@/lib/evaluations/report/words";
import { printDeltas } from "./deltas";
import type { ResultFlags } from "./flags";

const WEAK_SPOTS_SHOWN = 10;
const NONE_LEFT_OUT = { errors: 0, unpaired: 0, unprompted: 0, oldSkill: 0 };

/** A line on stderr whenever a skill's progress changes. */
export function progressPrinter(): (skill: string, progress: Progress[]) => void {
  const last = new Map<string, string>();
  return (skill, progress) => {
    const line = describeProgress(progress);
    if (line !== (last.get(skill) ?? "waiting")) note(`${skill}: ${line}`);
    last.set(skill, line);
  };
}

function printSkill(skill: SkillReport): void {
  print(`\n${styled("bold", plain(skill.id))}\n${plain(headlineSentence(skill))}`);
  if (skill.models.length > 1) printDeltas({ groups: skill.models, leftOut: NONE_LEFT_OUT });
  for (const line of allNotes(skill)) print(plain(line));
  for (const { task, reasons } of skill.tasks)
    if (reasons.length > 0) print(plain(`Dropped ${task.task}: ${reasons.join(" ")}`));
  const rows = weakSpots(skill).map(({ name, task, outcome, withSkill, withoutSkill }) => {
    return [
      name.slice(0, 70),
      task.slice(0, 40),
      outcome,
      formatPercent(withSkill.rate),
      formatPercent(withoutSkill.rate),
    ];
  });
  if (rows.length === 0) return;
  print("");
  printTable(["Weak spot", "Task", "Outcome", ">With", ">Without"], rows.slice(0, WEAK_SPOTS_SHOWN));
  if (rows.length > WEAK_SPOTS_SHOWN) print(`…and ${rows.length - WEAK_SPOTS_SHOWN} more in the report.`);
}

export function printCheck(check: Check, { json }: ResultFlags): void {
  if (json) printJson(check);
  else for (const line of describeCheck(check)) print(plain(line));
  if (!check.ok) answerNo();
}

/** Says what was spent and what broke. False, with exit 2, if the run stopped early or `lack` says why it has no result. */
export function hasResult(report: Standing & Parameters<typeof budgetToFinish>[0], lack: string | null): boolean {
  note(`\nSpent: ${describeSpent(report.spent)}.`);
  if (report.status === "done" && lack === null) {
    if (report.brokenSteps > 0 && report.message) note(`warning: ${report.message}`);
    return true;
  }
  note(`skillgauge: ${report.message ?? `No result. ${lack}`}`);
  if (report.status === "over_budget") {
    const { maxTokens, maxUsd } = budgetToFinish(report);
    const flags = [maxTokens && `--max-tokens ${maxTokens}`, maxUsd && `--max-usd ${maxUsd}`];
    note(`This should be enough to finish: ${flags.filter(Boolean).join(" ")}`);
  }
  process.exitCode = 2;
  return false;
}

/** Prints the report and sets the exit code: 2 if it gave no whole result, 1 if a delta is under --min-delta. */
export function conclude(report: Report, { json, minDelta }: ResultFlags): void {
  if (json) printJson(report);
  else report.skills.forEach(printSkill);
  const [{ stopped, faults } = { stopped: null, faults: [] }] = report.skills;
  if (!hasResult(report, report.skills.some((skill) => skill.figures) ? null : (stopped ?? faults[0] ?? ""))) return;
  for (const { id, delta } of minDelta === undefined ? [] : report.skills) {
    // A mean of exact scores can fall a rounding error short.
    if (delta !== null && delta + 1e-9 >= (minDelta ?? 0)) continue;
    note(
      `${id} fails --min-delta ${minDelta}: ${delta === null ? "a delta needs 3 tasks" : `its delta is ${formatSigned(delta, 2)}`}.`,
    );
    answerNo();
  }
}
