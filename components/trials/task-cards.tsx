import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { type Column, Table } from "@/components/ui/table";
import { formatNumber, formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { TaskPair } from "@/lib/core/delta/pairs";
import type { Task } from "@/lib/trials/task-record";
import { Dumbbell, type Sides } from "./dumbbell";
import { Excerpt } from "./excerpt";

const SHOWN = 200;

const cutOff = (count: number): string =>
  count > SHOWN ? ` These are the first ${SHOWN}; the export has them all.` : "";
const deltaOf = ({ overall }: TaskPair): number => overall.withSkill - overall.withoutSkill;

/** How a curator withdraws or restores a task of this skill. */
export type Withdrawal = { action: FormAction; skill: string };

function withdrawalColumns<Row>(
  withdrawal: Withdrawal | undefined,
  withdraws: boolean,
  taskOf: (row: Row) => string,
): Column<Row>[] {
  if (!withdrawal) return [];
  const cell = (row: Row): ReactNode => (
    <ActionForm
      key={taskOf(row)}
      action={withdrawal.action}
      submit={withdraws ? "Withdraw" : "Restore"}
      hidden={{ skill: withdrawal.skill, task: taskOf(row), withdrawn: String(withdraws) }}
      confirm={withdraws ? "Leave this task out of the delta and of later evaluations? You can restore it." : undefined}
      buttonClass="button button-small"
      className=""
    />
  );
  return [{ heading: "Change", figure: true, cell }];
}

export function WithdrawnCard({ tasks, withdrawal }: { tasks: string[]; withdrawal?: Withdrawal }): ReactNode {
  const columns: Column<string>[] = [
    { heading: "Task", cell: (task) => task, className: "wrap-anywhere" },
    ...withdrawalColumns(withdrawal, false, (task: string) => task),
  ];
  return (
    <Card
      title="Withdrawn tasks"
      hint="A curator withdrew them, or removed them from the suite. They count in no delta."
      flush
    >
      <Table label="Withdrawn tasks" columns={columns} rows={tasks} />
    </Card>
  );
}

export function ByTaskCard({
  pairs,
  titles,
  sides,
  withdrawal,
}: {
  pairs: TaskPair[];
  titles: Map<string, string>;
  sides: Sides;
  withdrawal?: Withdrawal;
}): ReactNode {
  const columns: Column<TaskPair>[] = [
    { heading: "Task", cell: (pair) => titles.get(pair.task) ?? pair.task, className: "min-w-36 wrap-anywhere" },
    { heading: "0 to 100", cell: (pair) => <Dumbbell pair={pair.overall} sides={sides} />, className: "w-1/3" },
    { heading: "Delta", figure: true, cell: (pair) => formatSigned(deltaOf(pair)) },
    { heading: sides.withoutSkill, figure: true, cell: (pair) => formatNumber(pair.overall.withoutSkill, 1) },
    { heading: sides.withSkill, figure: true, cell: (pair) => formatNumber(pair.overall.withSkill, 1) },
    { heading: "Trials", figure: true, cell: (pair) => formatNumber(pair.trials) },
    ...withdrawalColumns(withdrawal, true, (pair: TaskPair) => pair.task),
  ];
  const rows = pairs.toSorted((a, b) => deltaOf(a) - deltaOf(b)).slice(0, SHOWN);
  return (
    <Card
      title="By task"
      hint={`The delta is the mean of these rows. Least helped first.${cutOff(pairs.length)}`}
      flush
    >
      <Table label="By task" columns={columns} rows={rows} />
    </Card>
  );
}

export function TaskDetails({ task, children }: { task: Task; children?: ReactNode }): ReactNode {
  const rubric = task.criteria.map((criterion, id) => ({ ...criterion, id }));
  return (
    <details className="px-4 py-2">
      <summary className="wrap-anywhere">
        {task.title ?? task.task}{" "}
        <span className="text-xs text-muted">{plural(rubric.length, "criterion", "criteria")}</span>
        {children}
      </summary>
      <p className="my-2 whitespace-pre-wrap rounded-md bg-sunken p-3 text-xs wrap-anywhere">{task.prompt}</p>
      {task.files.map(({ path, content, encoding }) => (
        <Excerpt key={path} title={`Input: ${path}`} text={encoding === "utf8" ? content : null} />
      ))}
      {task.setup && <Excerpt title="Setup script" text={task.setup} />}
      {rubric.length > 0 && (
        <Table
          label={`Rubric of ${task.task}`}
          rows={rubric}
          columns={[
            {
              heading: "Criterion",
              cell: ({ name, description, command }) => (
                <>
                  {name}
                  {description !== name && <span className="block text-xs text-muted">{description}</span>}
                  {command && <code className="block text-xs">{command}</code>}
                </>
              ),
            },
            { heading: "Rubric", cell: (row) => (row.rubric === "goalCompletion" ? "Goal" : "Instructions") },
            { heading: "Weight", figure: true, cell: (row) => row.weight },
          ]}
        />
      )}
    </details>
  );
}

export function SuiteCard({ suite }: { suite: Task[] }): ReactNode {
  return (
    <Card title="Tasks and rubrics" hint={`${plural(suite.length, "task")} on file.${cutOff(suite.length)}`} flush>
      <div className="divide-y border-t">
        {suite.slice(0, SHOWN).map((task) => (
          <TaskDetails key={JSON.stringify([task.task, task.skills])} task={task} />
        ))}
      </div>
    </Card>
  );
}
