import { formatInterval, formatNumber, formatPercent, formatSigned } from "@/lib/common/format";
import type { CriterionComparison } from "@/lib/core/delta/criteria";
import { solverName, VERDICT_WORDS } from "@/lib/core/delta/words";
import { describeSpent } from "../meter";
import type { Report, SkillReport } from "./report-schema";
import { allNotes, headlineSentence, statusWords, weakSpots } from "./words";

/** A model's or a user's text stays text: no link, image or HTML, and one line. */
const text = (raw: string): string => raw.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\`*_[\]<>|#&~]/g, "\\$&");

function table(title: string, headings: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    `### ${title}`,
    [headings, headings.map(() => "---"), ...rows.map((row) => row.map(text))].map(line).join("\n"),
  ];
}

function criteriaTable(title: string, criteria: CriterionComparison[]): string[] {
  const rows = criteria.map(({ name, task, outcome, withSkill, withoutSkill }) => [
    ...[name, task, outcome, formatPercent(withSkill.rate), formatPercent(withoutSkill.rate)],
    withSkill.evidence[0]?.text ?? "",
  ]);
  return table(title, ["Criterion", "Task", "Outcome", "With", "Without", "Evidence, with the skill"], rows);
}

function skillSection(skill: SkillReport): string[] {
  const { models, intent, environment, tasks } = skill;
  const deltas = models.map((row) => [
    ...[
      solverName(row),
      row.judge ?? "",
      String(row.tasks),
      formatNumber(row.withSkill, 1),
      formatNumber(row.withoutSkill, 1),
    ],
    ...[formatSigned(row.delta), formatInterval(row.interval, { signed: true }), VERDICT_WORDS[row.verdict]],
  ]);
  const uses = intent?.uses.map(({ use, votes, kept }) => [use, `${votes} of ${intent.voters}`, kept ? "yes" : "no"]);
  const needs = environment?.needs.map((need) => [
    need.name,
    need.category,
    need.status,
    need.advice ?? "",
    need.setup ?? "",
  ]);
  const suite = tasks.map(({ task, reasons }) => [
    task.task,
    task.prompt,
    reasons.length > 0 ? `Dropped. ${reasons.join(" ")}` : "Kept",
  ]);
  return [
    `## ${text(skill.id)} (${skill.version.slice(0, 12)})`,
    `**${text(headlineSentence(skill))}**`,
    ...allNotes(skill).map(text),
    ...table("By model", ["Solver", "Judge", "Tasks", "With", "Without", "Delta", "95% interval", "Verdict"], deltas),
    ...criteriaTable("Weak spots", weakSpots(skill)),
    ...criteriaTable(
      "Where it helped",
      skill.criteria.filter(({ outcome }) => outcome === "helped"),
    ),
    ...table("Intent", ["Use", "Votes", "Kept"], uses ?? []),
    ...table("Environment", ["Need", "Category", "Status", "Advice", "Proposed setup"], needs ?? []),
    ...table("Tasks", ["Task", "Prompt", "Validation"], suite),
  ];
}

export function reportMarkdown(report: Report): string {
  const { message, spent, cautions, skills } = report;
  const summary = [message ?? `${statusWords(report)}.`, `Spent: ${describeSpent(spent)}.`].join(" ");
  return `${["# Skillgauge evaluation", text(summary), ...cautions.map(text), ...skills.flatMap(skillSection)].join("\n\n")}\n`;
}
