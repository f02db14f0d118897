import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/trials/verdict-badge";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { formatNumber, formatSigned } from "@/lib/common/format";
import { formatUsd } from "@/lib/core/delta/words";
import { describeEstimate } from "@/lib/evaluations/estimate";
import { describeSpent } from "@/lib/evaluations/meter";
import { describeProgress } from "@/lib/evaluations/report/progress";
import { isActive, type Report } from "@/lib/evaluations/report/report-schema";
import { privilegesOf } from "@/lib/evaluations/resolve-settings";
import { judgesOf } from "@/lib/evaluations/settings";
import { StatusBadge } from "./evaluation-list";

interface ControlsProps {
  id: number;
  report: Report;
  cancel: FormAction;
  resume: FormAction;
}

function Controls({ id, report: { status, settings, skills }, cancel, resume }: ControlsProps): ReactNode {
  const row = "mt-3 flex flex-wrap items-end gap-3";
  if (isActive(status))
    return (
      <ActionForm key="cancel" action={cancel} submit="Cancel" hidden={{ id }} buttonClass="button" className={row} />
    );
  if (status === "done" && skills.every((skill) => !skill.stopped && skill.faults.length === 0)) return null;
  return (
    <ActionForm key="resume" action={resume} submit="Resume" hidden={{ id }} className={row}>
      <TextField
        label="Most tokens"
        name="maxTokens"
        type="number"
        min={1}
        defaultValue={settings.maxTokens ?? undefined}
      />
      {settings.maxUsd && (
        <TextField label="Most dollars" name="maxUsd" type="number" min={0} step="any" defaultValue={settings.maxUsd} />
      )}
    </ActionForm>
  );
}

export function RunCard({ id, report, controls, cancel, resume }: ControlsProps & { controls: boolean }): ReactNode {
  const { settings, status, message } = report;
  const budget = [
    settings.maxTokens && `${formatNumber(settings.maxTokens)} tokens`,
    settings.maxUsd && formatUsd(settings.maxUsd),
  ];
  const facts = {
    Solvers: settings.solvers.join(", "),
    Judges: judgesOf(settings).join(", "),
    "Also allowed": privilegesOf(settings).join(", ") || "Nothing: sandboxed, with no network",
    Estimate: describeEstimate(report.estimate),
    Spent: describeSpent(report.spent),
    Budget: budget.filter(Boolean).join(" or ") || "None",
  };
  return (
    <Card>
      <p role="status" className="mb-3 wrap-anywhere">
        <StatusBadge of={report} /> {status === "queued" ? "Waiting for a worker." : message}
      </p>
      <dl className="grid gap-x-6 gap-y-2 sm:grid-cols-3">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="text-xs font-medium text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
      {controls && <Controls id={id} report={report} cancel={cancel} resume={resume} />}
    </Card>
  );
}

export function SkillsCard({ id, skills }: { id: number; skills: Report["skills"] }): ReactNode {
  return (
    <Card title="Skills" flush>
      <Table
        label="Skills"
        rows={skills}
        columns={[
          {
            heading: "Skill",
            cell: (skill) => <Link href={withQuery(`/evaluations/${id}`, { skill: skill.id })}>{skill.id}</Link>,
          },
          {
            heading: "Progress",
            cell: (skill) => skill.stopped ?? (skill.finished ? "done" : describeProgress(skill.progress)),
          },
          { heading: "Delta", figure: true, cell: ({ delta }) => formatSigned(delta) },
          { heading: "Verdict", cell: ({ figures }) => figures && <VerdictBadge verdict={figures.verdict} /> },
        ]}
      />
    </Card>
  );
}
