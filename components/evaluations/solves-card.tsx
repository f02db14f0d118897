import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { type Column, Table } from "@/components/ui/table";
import { formatNumber, MISSING } from "@/lib/common/format";
import { type Condition, type Group, groupsOf, overallOf } from "@/lib/core/delta/trial";
import type { SkillReport } from "@/lib/evaluations/report/report-schema";
import { conditionsOf, type Settings } from "@/lib/evaluations/settings";
import type { Solve } from "@/lib/evaluations/step-schemas";

export const CONDITION_WORDS: Record<Condition, string> = {
  without_skill: "Without",
  with_skill: "With",
  unprompted: "Unprompted",
  old_skill: "Older version",
};

export function SolvesCard({ id, skill, settings }: { id: number; skill: SkillReport; settings: Settings }): ReactNode {
  const titles = new Map(skill.tasks.map(({ task }) => [task.task, task.title]));
  const trials = new Map(
    skill.trials.filter(({ judge }) => judge === settings.judge).map((trial) => [trial.solve, trial]),
  );
  const score = (solve: Solve | undefined): ReactNode => {
    if (!solve) return MISSING;
    const trial = trials.get(solve.id);
    const figure = trial ? formatNumber(overallOf(trial), 1) : "unjudged";
    return (
      <>
        {!solve.error && solve.ended !== "finished" && <Badge tone="warn">{solve.ended.replaceAll("_", " ")}</Badge>}{" "}
        <Link href={`/evaluations/${id}/solves/${solve.id}`}>{solve.error || trial?.error ? "error" : figure}</Link>
      </>
    );
  };
  const columns: Column<Group<Solve>>[] = [
    { heading: "Task", className: "min-w-40 wrap-anywhere", cell: ([{ task }]) => titles.get(task) ?? task },
    {
      heading: "Solver",
      className: "whitespace-nowrap",
      cell: ([{ solver, repeat }]) => solver + (settings.repeats > 1 ? `, repeat ${repeat}` : ""),
    },
    ...conditionsOf(settings).map((condition) => ({
      heading: CONDITION_WORDS[condition],
      figure: true,
      cell: (group: Group<Solve>) => score(group.find((solve) => solve.condition === condition)),
    })),
  ];
  return (
    <Card
      title="Solves"
      hint={`Overall scores by ${settings.judge}. Open one for its files, commands and verdicts.`}
      flush
    >
      <Table
        label="Solves"
        rows={groupsOf(skill.solves, ({ task, solver, repeat }) => [task, solver, repeat])}
        columns={columns}
      />
    </Card>
  );
}
