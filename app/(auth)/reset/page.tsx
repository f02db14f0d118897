import type { Metadata } from "next";
import type { ReactNode } from "react";
import { resetAction } from "@/app/_actions/sign-in";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { NewPasswordField } from "@/components/accounts/person-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { personToReset } from "@/lib/accounts/sign-in/passwords";

export const metadata: Metadata = { title: "Set a new password" };

export default async function ResetPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, origin } = await viewer("open");
  const { token = "" } = await queryOf(searchParams);
  const person = await personToReset(db, origin, token);
  if (!person) {
    return (
      <PageHeader title="Set a new password">
        This link has been used or replaced, or has expired. Ask an admin for a new one.
      </PageHeader>
    );
  }
  return (
    <>
      <PageHeader title="Set a new password">For {person.email}. This signs you out everywhere else.</PageHeader>
      <Card>
        <ActionForm action={resetAction} hidden={{ token }} submit="Set password">
          <NewPasswordField label="New password" />
        </ActionForm>
      </Card>
    </>
  );
}
