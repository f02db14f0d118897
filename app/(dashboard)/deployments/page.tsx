import type { Metadata } from "next";
import type { ReactNode } from "react";
import { createDeploymentAction } from "@/app/_actions/deployments";
import { viewer } from "@/app/_edge/viewer";
import { DeploymentTable } from "@/components/deployments/deployment-table";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { describePreset, PRESET_NAMES } from "@/lib/core/gate/policy";
import { listDeployments } from "@/lib/gate/deployments/describe";

export const metadata: Metadata = { title: "Deployments" };

export default async function DeploymentsPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  return (
    <>
      <PageHeader title="Deployments">
        Each has its own policy for which skills its agents may load and install.
      </PageHeader>
      <Card flush>
        <DeploymentTable deployments={await listDeployments(db, actor)} />
      </Card>
      <Card title="New deployment">
        <ActionForm action={createDeploymentAction} submit="Create" className="flex flex-wrap items-end gap-3">
          <TextField label="Name" name="name" required maxLength={64} placeholder="production" className="w-56" />
          <SelectField
            label="Start from"
            name="preset"
            defaultValue="standard"
            options={PRESET_NAMES.map((name) => [name, `${name} (${describePreset(name)})`] as const)}
          />
        </ActionForm>
      </Card>
    </>
  );
}
