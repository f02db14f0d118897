import type { ReactNode } from "react";
import { deleteBatteryAction, settingsAction } from "@/app/_actions/deployments";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { BatteryCard } from "@/components/deployments/gaps/battery-card";
import { Findings } from "@/components/deployments/gaps/findings";
import { OutcomeChart } from "@/components/deployments/gaps/outcome-chart";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/field";
import { Tabs } from "@/components/ui/tabs";
import { today } from "@/lib/common/days";
import { listBatteries } from "@/lib/gate/battery/saved-batteries";
import { gapReport } from "@/lib/gate/gaps/gap-report";
import { type DeploymentParams, openDeployment, titled } from "../open-deployment";

export const generateMetadata = titled("Gaps");

const SPANS = [7, 30, 90, 365];

export default async function GapsPage(props: DeploymentParams & { searchParams: SearchParams }): Promise<ReactNode> {
  const seen = await viewer("curate");
  const deployment = await openDeployment(seen, props);
  const { name, retentionDays } = deployment;
  const query = await queryOf(props.searchParams);
  const days = SPANS.find((span) => String(span) === query.days) ?? 30;
  const report = await gapReport(seen.db, seen.actor, name, { days });
  const spans = (
    <Tabs
      label="Period"
      className=""
      tabs={SPANS.map((span) => ({ href: `?days=${span}`, label: `${span} days`, current: span === days }))}
    />
  );
  return (
    <>
      <DeploymentHeader deployment={deployment} />
      {report.days.length === 0 ? (
        <Card title="Calls by day" actions={spans}>
          <EmptyState
            title={`No calls in the last ${days} days`}
            command={`skillgauge retrieve "extract the tables from a PDF" --deployment ${name}`}
          >
            Every retrieval made with a key is counted here. Until agents ask, try a battery below.
          </EmptyState>
        </Card>
      ) : (
        <Findings name="calls" report={report}>
          <Card title="Calls by day" hint="UTC days" actions={spans}>
            <OutcomeChart days={report.days} first={today() - days + 1} last={today()} />
          </Card>
        </Findings>
      )}
      <BatteryCard
        deleteBatteryAction={deleteBatteryAction}
        name={name}
        saved={await listBatteries(seen.db, deployment)}
      />
      <Card
        title="Query text"
        hint="Secrets are masked before a query is stored. Its text is deleted this long after it was last asked; the counts by day stay."
      >
        <ActionForm
          action={settingsAction}
          hidden={{ name }}
          submit="Save"
          buttonClass="button"
          className="flex flex-wrap items-end gap-3"
        >
          <TextField
            label="Days to keep (0 keeps none)"
            name="retentionDays"
            type="number"
            min={0}
            max={3650}
            required
            defaultValue={retentionDays}
          />
        </ActionForm>
      </Card>
    </>
  );
}
