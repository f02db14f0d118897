import type { Metadata } from "next";
import type { ReactNode } from "react";
import { joinAction, providerSignInAction } from "@/app/_actions/sign-in";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { PersonFields } from "@/components/accounts/person-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { findInvitation } from "@/lib/accounts/people/invitations";
import { hasAccount } from "@/lib/accounts/person";
import { readPolicy } from "@/lib/accounts/policy";
import { oidcSettings } from "@/lib/accounts/sign-in/oidc";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db } = await viewer("open");
  const { token = "" } = await queryOf(searchParams);
  const invitation = token ? await findInvitation(db, token) : undefined;
  if (token ? !invitation : !(await readPolicy(db))?.openSignUp) {
    return (
      <PageHeader title="Join">
        {token ? "This invitation has been used or has expired." : "Joining needs an invitation."} Ask an admin for a
        link.
      </PageHeader>
    );
  }
  if (invitation?.email && (await hasAccount(db, invitation.email))) {
    return (
      <PageHeader title="Join">
        {invitation.email} has an account already. <Link href="/sign-in">Sign in</Link>.
      </PageHeader>
    );
  }
  const namespaces = invitation?.owners.length ? `, owning ${invitation.owners.join(", ")}` : "";
  return (
    <>
      <PageHeader title="Join">
        Your role will be {invitation?.role ?? "author"}
        {namespaces}.
      </PageHeader>
      <Card>
        <ActionForm action={joinAction} hidden={{ token }} submit="Join">
          <PersonFields email={invitation?.email} />
        </ActionForm>
      </Card>
      {invitation?.email && oidcSettings() && (
        <ActionForm action={providerSignInAction} submit="Join with single sign-on" buttonClass="button w-full" />
      )}
    </>
  );
}
