import type { Metadata } from "next";
import type { ReactNode } from "react";
import { providerSignInAction, sampleSignInAction, signInAction } from "@/app/_actions/sign-in";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { isClaimed } from "@/lib/accounts/person";
import { readPolicy } from "@/lib/accounts/policy";
import { oidcSettings } from "@/lib/accounts/sign-in/oidc";
import { localPath } from "@/lib/common/local-path";
import { offersSampleRoles, SAMPLE_ROLES } from "@/lib/demo/sample-people";

export const metadata: Metadata = { title: "Sign in" };

function providerProblem(code: string): string {
  if (code === "not_invited") return "Your provider knows you, but joining needs an invitation to your address.";
  if (code === "address_not_verified")
    return "Your provider did not confirm that your address is yours, so no invitation can be matched to it. An admin can set Skillgauge to believe its addresses in your domain.";
  if (code === "account_not_linked") return "This address signs in with a password here.";
  return "Signing in with your provider did not work. Try again, or tell an admin.";
}

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("open");
  const { next = "/today", error } = await queryOf(searchParams);
  return (
    <>
      <PageHeader title="Sign in" />
      {actor.personId && (
        <Notice title={`You are signed in as ${actor.label}`}>
          <Link href={localPath(next)}>Continue</Link>, or sign in as someone else.
        </Notice>
      )}
      {error && <Notice tone="fail">{providerProblem(error)}</Notice>}
      {offersSampleRoles() && (
        <Card title="Look around the sample" hint="No password is needed in the demo.">
          <div className="flex flex-wrap gap-2">
            {SAMPLE_ROLES.map((role) => (
              <ActionForm
                key={role}
                action={sampleSignInAction}
                hidden={{ role, next }}
                submit={`As the sample ${role}`}
              />
            ))}
          </div>
        </Card>
      )}
      {!(await isClaimed(db)) && (
        <Notice title="This instance has no admin yet">
          <Link href="/claim">Claim it with the admin key</Link>.
        </Notice>
      )}
      <Card>
        <ActionForm action={signInAction} hidden={{ next }} submit="Sign in">
          <TextField label="Email" name="email" type="email" autoComplete="username" required />
          <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
        </ActionForm>
      </Card>
      {oidcSettings() && (
        <ActionForm
          action={providerSignInAction}
          hidden={{ next }}
          submit="Continue with single sign-on"
          buttonClass="button w-full"
        />
      )}
      <p className="text-muted">
        {(await readPolicy(db))?.openSignUp ? (
          <Link href="/join">Sign up as an author</Link>
        ) : (
          "Joining needs an invitation"
        )}
        . An admin can reset a lost password.
      </p>
    </>
  );
}
