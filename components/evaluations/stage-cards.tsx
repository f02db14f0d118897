import type { ReactNode } from "react";
import { Excerpt } from "@/components/trials/excerpt";
import { TaskDetails } from "@/components/trials/task-cards";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import type { SkillReport } from "@/lib/evaluations/report/report-schema";
import { keptTasks } from "@/lib/evaluations/report/skill-report";
import type { Output } from "@/lib/evaluations/step-schemas";

const NEED_STATES: Record<Output<"environment">["needs"][number]["status"], [Tone, string]> = {
  present: ["pass", "Present"],
  fixture: ["accent", "By input files"],
  setup: ["accent", "By setup script"],
  missing: ["fail", "Missing"],
};

export function IntentCard({ intent: { source, voters, uses } }: { intent: Output<"intent"> }): ReactNode {
  const hint =
    source === "guidance"
      ? "From the tickets or queries given."
      : `What most of ${voters} independent calls proposed is kept.`;
  return (
    <Card title="Intent" hint={hint} flush>
      <Table
        label="Intent"
        rows={uses}
        columns={[
          { heading: "Use", className: "wrap-anywhere", cell: ({ use }) => use },
          {
            heading: "Votes",
            cell: ({ votes, kept }) => (
              <Badge tone={kept ? "pass" : "neutral"}>{`${votes} of ${voters}${kept ? "" : ", dropped"}`}</Badge>
            ),
          },
        ]}
      />
    </Card>
  );
}

export function EnvironmentCard({ environment: { needs } }: { environment: Output<"environment"> }): ReactNode {
  if (needs.length === 0) return <Card title="Environment">The tasks need only a shell.</Card>;
  return (
    <Card title="Environment" hint="What the tasks need, checked in the sandbox." flush>
      <Table
        label="Environment"
        rows={needs}
        columns={[
          {
            heading: "Need",
            className: "wrap-anywhere",
            cell: ({ name, purpose, advice, setup, essential }) => (
              <>
                {name} {!essential && <Badge>Optional</Badge>}
                <span className="block text-xs text-muted">{[purpose, advice].filter(Boolean).join(" ")}</span>
                {setup && <Excerpt title="Proposed setup" text={setup} most={5000} />}
              </>
            ),
          },
          { heading: "Category", cell: ({ category }) => category.replace("_", " ") },
          {
            heading: "Status",
            cell: ({ status }) => <Badge tone={NEED_STATES[status][0]}>{NEED_STATES[status][1]}</Badge>,
          },
        ]}
      />
    </Card>
  );
}

export function TasksCard({
  id,
  skill,
  keepTasks,
}: {
  id: number;
  skill: SkillReport;
  keepTasks: FormAction;
}): ReactNode {
  const kept = keptTasks(skill).length;
  const keep = kept > 0 && (
    <ActionForm
      action={keepTasks}
      submit="Keep as the suite"
      hidden={{ id, skill: skill.id }}
      buttonClass="button button-small"
      confirm="Use these tasks for later evaluations, in place of any kept suite? An author's choice over a curator's waits for review."
    />
  );
  return (
    <Card
      title="Tasks"
      hint={`${kept} of ${skill.tasks.length} passed validation. No solver sees a rubric.`}
      actions={keep}
      flush
    >
      <div className="divide-y border-t">
        {skill.tasks.map(({ task, reasons }) => (
          <TaskDetails key={`${task.task} ${reasons}`} task={task}>
            {reasons.length > 0 && (
              <span className="mt-1 block text-xs">
                <Badge tone="warn">Dropped</Badge> {reasons.join(" ")}
              </span>
            )}
          </TaskDetails>
        ))}
      </div>
    </Card>
  );
}
