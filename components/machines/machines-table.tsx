import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatTime, MISSING } from "@/lib/common/format";
import { SILENT_DAYS } from "@/lib/machines/forget";
import type { ListedMachine } from "@/lib/machines/schemas";
import { shortMachineId } from "@/lib/machines/short-id";

const standing = ({ inStep }: ListedMachine): string =>
  inStep === null ? "Only reports" : inStep ? "In step" : "Behind";

export function MachinesTable({
  machines,
  forgetAction,
}: {
  machines: ListedMachine[];
  forgetAction: FormAction;
}): ReactNode {
  return (
    <Card
      title="Machines"
      hint={`One for each agent on each computer, under a random id. One that is silent for ${SILENT_DAYS} days is forgotten.`}
      flush
    >
      <ActionForm
        action={forgetAction}
        submit="Forget the ticked"
        buttonClass="button m-4 w-fit"
        className="flex flex-col"
      >
        <DataTable
          label="Machines"
          name="machines"
          rows={machines}
          tick={{
            field: "machine",
            value: ({ id }) => id,
            label: (machine) => `Machine ${shortMachineId(machine.id)}`,
          }}
          columns={[
            {
              heading: "Machine",
              value: ({ id }) => id,
              cell: (machine) => <code>{shortMachineId(machine.id)}</code>,
              className: "whitespace-nowrap",
            },
            {
              heading: "Standing",
              value: standing,
              cell: (machine) => (
                <Badge tone={machine.inStep === null ? undefined : machine.inStep ? "pass" : "warn"}>
                  {standing(machine)}
                </Badge>
              ),
            },
            { heading: "Agent", value: ({ agent }) => agent, className: "whitespace-nowrap" },
            {
              heading: "Deployment",
              value: ({ deployment }) => deployment,
              cell: ({ deployment }) => deployment ?? MISSING,
            },
            {
              heading: "Last contact (UTC)",
              value: ({ lastSeenAt }) => lastSeenAt,
              cell: ({ lastSeenAt }) => formatTime(lastSeenAt),
              className: "whitespace-nowrap",
            },
            { heading: "Why", value: ({ why }) => why, className: "min-w-56 text-muted" },
          ]}
        />
      </ActionForm>
    </Card>
  );
}
