import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";

interface Props {
  deployment: Deployment;
  renameAction: FormAction;
  deleteAction: FormAction;
}

export function RenameAndDelete({ deployment: { name, formerNames }, renameAction, deleteAction }: Props): ReactNode {
  const former = formerNames.length > 0 ? ` It also answers to ${formerNames.join(", ")}.` : "";
  return (
    <div id="rename" className="grid gap-5 md:grid-cols-2">
      <Card title="Rename" hint={`Agents, keys and feed addresses that use the old name keep working.${former}`}>
        <ActionForm
          action={renameAction}
          hidden={{ name }}
          submit="Rename"
          buttonClass="button"
          className="flex flex-wrap items-end gap-3"
        >
          <TextField label="New name" name="to" required maxLength={64} className="flex-1 basis-40" />
        </ActionForm>
      </Card>
      <Card
        title="Delete"
        hint="Its policies, queries and batteries go, and its agents and feed stop getting skills. Runs stay."
      >
        <ActionForm
          action={deleteAction}
          hidden={{ name }}
          submit="Delete this deployment"
          confirm={`Delete ${name}? This cannot be undone.`}
          buttonClass="button button-danger"
        />
      </Card>
    </div>
  );
}
