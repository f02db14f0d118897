import type { Metadata } from "next";
import type { ReactNode } from "react";
import { forgetMachinesAction } from "@/app/_actions/machines";
import { viewer } from "@/app/_edge/viewer";
import { BansCard } from "@/components/machines/bans-card";
import { MachinesTable } from "@/components/machines/machines-table";
import { UnknownCard } from "@/components/machines/unknown-card";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { machinesOverview } from "@/lib/machines/overview";

export const metadata: Metadata = { title: "Machines" };

export default async function MachinesPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const { machines, bans, unknown } = await machinesOverview(db, actor);
  const following = machines.filter(({ inStep }) => inStep !== null);
  const inStep = following.filter((machine) => machine.inStep).length;
  return (
    <>
      <PageHeader title="Machines">
        {following.length > 0
          ? `In step with their deployment: ${formatNumber(inStep)} of ${plural(following.length, "machine")}.`
          : "No machine follows a deployment yet."}{" "}
        This is what each machine says of itself.
      </PageHeader>
      {bans.length > 0 && <BansCard bans={bans} />}
      {machines.length > 0 ? (
        <MachinesTable machines={machines} forgetAction={forgetMachinesAction} />
      ) : (
        <Card>
          <EmptyState title="No machine is connected" command="skillgauge connect claude --deployment default">
            <Link href="/connect">Connect</Link> has a line that also installs the command.
          </EmptyState>
        </Card>
      )}
      {unknown.length > 0 && <UnknownCard skills={unknown} />}
    </>
  );
}
