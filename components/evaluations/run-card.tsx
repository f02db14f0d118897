import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/trials/verdict-badge";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { formatNumber, formatSigned } from "@/lib/common/format";
import { formatUsd } from "@/lib/core/delta/words";
import { budgetToFinish, describeEstimate } from "@/lib/evaluations/estimate";
import { describeSpent } from "@/lib/evaluations/meter";
import { describeProgress } from "@/lib/evaluations/report/progress";
import { isActive, type Report } from "@/lib/evaluations/report/report-schema";
import { privilegesOf } from "@/lib/evaluations/resolve-settings";
import type { AnyReport } from "@/lib/evaluations/server/report";
import { judgesOf, proposerOf } from "@/lib/evaluations/settings";
import { StatusBadge } from "./evaluation-list";

interface ControlsProps {
  id: number;
  report: AnyReport;
  cancel: FormAction;
  resume: FormAction;
  /** The most tokens that an author may allow. */
  quota?: number;
}

const ROW = "flex flex-wrap items-end gap-3";

function Controls({ id, report, cancel, resume, quota = Infinity }: ControlsProps): ReactNode {
  const { status, skills, withdrawn } = report;
  if (isActive(status))
    return (
      <ActionForm key="cancel" action={cancel} submit="Cancel" hidden={{ id }} buttonClass="button" className={ROW} />
    );
  if (report.kind === "improvement" && report.proposal?.decidedBy) return null;
  const parts = report.kind === "delta" ? skills : [report];
  if (withdrawn || (status === "done" && parts.every(({ stopped, faults }) => !stopped && faults.length === 0)))
    return null;
  const { maxTokens: needed, maxUsd } = budgetToFinish(report);
  const maxTokens = needed && Math.min(needed, quota);
  const advice =
    maxTokens === needed
      ? "This budget covers what is spent, and should be enough to finish."
      : `Finishing may take ${formatNumber(needed)} tokens, which is over an author's quota. A curator can allow that.`;
  return (
    <ActionForm key={`resume ${maxTokens} ${maxUsd}`} action={resume} submit="Resume" hidden={{ id }} className={ROW}>
      {(maxTokens ?? maxUsd) && <p className="w-full text-xs text-muted">{advice}</p>}
      <TextField label="Most tokens" name="maxTokens" type="number" min={1} defaultValue={maxTokens ?? undefined} />
      {maxUsd && (
        <TextField label="Most dollars" name="maxUsd" type="number" min={0} step="any" defaultValue={maxUsd} />
      )}
    </ActionForm>
  );
}

function Withdrawal({ id, withdrawn, withdraw }: { id: number; withdrawn: boolean; withdraw: FormAction }): ReactNode {
  return (
    <ActionForm
      key={String(withdrawn)}
      action={withdraw}
      submit={withdrawn ? "Restore" : "Withdraw"}
      hidden={{ id, withdrawn: String(!withdrawn) }}
      confirm={withdrawn ? undefined : "Take its results out of every figure? You can restore them."}
      buttonClass="button"
      className={ROW}
    />
  );
}

interface RunProps extends ControlsProps {
  controls: boolean;
  /** Only for a curator. */
  withdraw?: FormAction;
}

export function RunCard({ id, report, controls, cancel, resume, withdraw, quota }: RunProps): ReactNode {
  const { settings, status, message } = report;
  const budget = [
    settings.maxTokens && `${formatNumber(settings.maxTokens)} tokens`,
    settings.maxUsd && formatUsd(settings.maxUsd),
  ];
  const isJudged = report.kind === "delta" || (report.kind === "improvement" && report.target === "instructions");
  const facts = {
    Solvers: settings.solvers.join(", "),
    ...(isJudged && { Judges: judgesOf(settings).join(", ") }),
    ...(report.kind === "improvement" && { Proposer: proposerOf(settings) }),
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
      <div className="mt-3 flex flex-wrap items-end justify-between gap-3 empty:hidden">
        {controls && <Controls {...{ id, report, cancel, resume, quota }} />}
        {withdraw && !isActive(status) && <Withdrawal id={id} withdrawn={report.withdrawn} withdraw={withdraw} />}
      </div>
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
