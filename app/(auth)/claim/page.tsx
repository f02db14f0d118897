import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { claimAction } from "@/app/_actions/sign-in";
import { viewer } from "@/app/_edge/viewer";
import { PersonFields, VISIBILITIES } from "@/components/accounts/person-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { isClaimed } from "@/lib/accounts/person";

export const metadata: Metadata = { title: "Claim this instance" };

export default async function ClaimPage(): Promise<ReactNode> {
  const { db } = await viewer("open");
  if (await isClaimed(db)) redirect("/sign-in");
  return (
    <>
      <PageHeader title="Claim this instance">You become its first admin.</PageHeader>
      <Card>
        <ActionForm action={claimAction} submit="Claim">
          <TextField
            label="Admin key"
            name="adminKey"
            type="password"
            autoComplete="off"
            hint="Printed at the first start, and kept in admin.key in the data folder."
            required
          />
          <PersonFields />
          <SelectField label="Who may read" name="visibility" options={VISIBILITIES} />
        </ActionForm>
      </Card>
    </>
  );
}
