import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { type Stat, Stats } from "@/components/ui/stats";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { clip } from "@/lib/evaluations/clip";
import { type PromptRun, RUN_OUTCOMES, type TriggerFigures } from "@/lib/evaluations/triggers/figures";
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

const TONE_OF: Record<PromptRun["outcome"], Tone> = { error: "warn", missed: "fail", wrong: "fail", right: "pass" };

export function triggerStats(figures: TriggerFigures): Stat[] {
  const rivals = figures.instead.reduce((total, { runs }) => total + runs, 0);
  return [
    {
      label: "Recall: loaded when it should be",
      value: formatPercent(figures.recall),
      hint: basisOf(figures, "recall"),
    },
    {
      label: "Precision: loads that were right",
      value: formatPercent(figures.precision),
      hint: basisOf(figures, "precision"),
    },
    {
      label: "Another skill fired instead",
      value: plural(rivals, "time"),
      hint: <span className="wrap-anywhere">{insteadWords(figures)}</span>,
    },
  ];
}

function FiguresCard({ heading, rows }: { heading: string; rows: (TriggerFigures & { name: string })[] }): ReactNode {
  const title = `By ${heading.toLowerCase()}`;
  return (
    <Card title={title} hint="With 95% intervals." flush>
      <DataTable
        label={title}
        name={heading.toLowerCase()}
        rows={rows}
        columns={[
          { heading, value: ({ name }) => name },
          { heading: "Recall", figure: true, value: (row) => shareWords(row.recall, row.recallInterval) },
          { heading: "Precision", figure: true, value: (row) => shareWords(row.precision, row.precisionInterval) },
          { heading: "Fired instead", className: "min-w-40", value: (row) => insteadWords(row) },
        ]}
      />
    </Card>
  );
}

export function TriggerResults({ report, deployment }: { report: TriggerReport; deployment?: string }): ReactNode {
  const { prompts, bySkill, bySolver, source, installed, errors, settings } = report;
  if (prompts.length === 0) return null;
  const amissFirst = prompts.toSorted((a, b) => RUN_OUTCOMES.indexOf(a.outcome) - RUN_OUTCOMES.indexOf(b.outcome));
  return (
    <>
      <Stats
        items={[
          ...triggerStats(report),
          { label: "Runs that broke", value: formatNumber(errors), hint: "They are in no figure" },
        ]}
      />
      {bySkill.length > 1 && <FiguresCard heading="Skill" rows={bySkill.map((row) => ({ ...row, name: row.skill }))} />}
      {bySolver.length > 1 && (
        <FiguresCard heading="Solver" rows={bySolver.map((row) => ({ ...row, name: row.solver }))} />
      )}
      <Card
        title="Runs"
        hint={`Of ${SOURCE_WORDS[source]}, with ${plural(installed, "skill")} installed from the deployment ${deployment}. Those that went wrong come first.`}
        flush
      >
        <DataTable
          label="Runs"
          name="runs"
          rows={amissFirst}
          columns={[
            {
              heading: "Prompt",
              className: "min-w-40 wrap-anywhere",
              value: ({ prompt }) => prompt,
              cell: ({ prompt }) => clip(prompt, 400),
            },
            {
              heading: "Outcome",
              value: ({ outcome }) => OUTCOME_WORDS[outcome],
              cell: ({ outcome }) => <Badge tone={TONE_OF[outcome]}>{OUTCOME_WORDS[outcome]}</Badge>,
            },
            { heading: "Should load", className: "min-w-44", value: expectedWords },
            { heading: "Fired", className: "min-w-44 wrap-anywhere", value: (run) => run.error ?? firedWords(run) },
            {
              heading: "Solver",
              className: "whitespace-nowrap",
              value: ({ solver, repeat }) => solver + (settings.repeats > 1 ? `, repeat ${repeat}` : ""),
            },
          ]}
        />
      </Card>
    </>
  );
}
