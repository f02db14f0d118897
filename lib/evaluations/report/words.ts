import { formatInterval, formatNumber, formatPercent, formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { CriterionComparison } from "@/lib/core/delta/criteria";
import { leftOutSentence, settlingAdvice, VERDICT_WORDS } from "@/lib/core/delta/words";
import type { Report, SkillReport } from "./report-schema";

const STATUS_WORDS: Record<Report["status"], string> = {
  queued: "Queued",
  running: "Running",
  done: "Done",
  over_budget: "Stopped at its budget",
  cancelled: "Cancelled",
  failed: "Failed",
};

export function statusWords({ status, brokenSteps }: Pick<Report, "status" | "brokenSteps">): string {
  return status === "done" && brokenSteps > 0 ? "Done in part" : STATUS_WORDS[status];
}

export const HELD = "An author edited this suite, so these trials count for nothing until a curator accepts it.";

export function headlineSentence({ stopped, figures, delta }: SkillReport): string {
  if (stopped) return `Stopped. ${stopped}`;
  if (!figures) return "No task has been judged both with and without the skill.";
  const means = `${formatNumber(figures.withSkill, 1)} with the skill, ${formatNumber(figures.withoutSkill, 1)} without, over ${plural(figures.tasks, "task")}`;
  const figure =
    delta === null
      ? ""
      : `Skill Delta ${formatSigned(delta)} (95% interval ${formatInterval(figures.interval, { signed: true })}); `;
  return `${VERDICT_WORDS[figures.verdict]}: ${figure}${means}.`;
}

/** What goes past the delta: pick-up, agreement, and what is left out. */
export function sideNotes({ pickUp, agreement, leftOut }: SkillReport): string[] {
  const kappa = agreement?.kappa == null ? "" : `; Cohen's kappa ${formatNumber(agreement.kappa, 2)}`;
  return [
    ...pickUp.map(
      ({ solver, used, solves, rate }) =>
        `Unprompted, ${solver} picked the skill up in ${used} of ${plural(solves, "solve")} (${formatPercent(rate)}).`,
    ),
    agreement &&
      `The judges agree on ${formatPercent(agreement.rate)} of ${plural(agreement.verdicts, "verdict")}${kappa}.`,
    leftOutSentence(leftOut),
  ].filter((note) => note !== null);
}

export function allNotes(skill: SkillReport): string[] {
  const { figures, held, faults } = skill;
  const advice =
    figures &&
    (figures.saturated ? "Both sides score over 90: the tasks are too easy to tell." : settlingAdvice(figures));
  return [
    ...(held ? [HELD] : []),
    ...(advice ? [advice] : []),
    ...sideNotes(skill),
    ...faults.slice(0, 5).map((fault) => `Error: ${fault}`),
  ];
}

/** The criteria that the skill hurt, then those missed either way, heaviest first. */
export function weakSpots({ criteria }: SkillReport): CriterionComparison[] {
  const having = (outcome: string): CriterionComparison[] =>
    criteria.filter((each) => each.outcome === outcome).sort((a, b) => b.weight - a.weight);
  return [...having("hurt"), ...having("missed")];
}
