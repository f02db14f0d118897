import type { Metadata } from "next";
import type { ReactNode } from "react";
import { changePasswordAction } from "@/app/_actions/settings";
import { signOutAction } from "@/app/_actions/sign-in";
import { viewer } from "@/app/_edge/viewer";
import { NewPasswordField } from "@/components/accounts/person-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage(): Promise<ReactNode> {
  const { actor } = await viewer("member");
  return (
    <div className="grid items-start gap-5 md:grid-cols-2">
      <Card
        title={actor.label}
        actions={
          actor.personId && <ActionForm action={signOutAction} submit="Sign out" buttonClass="button button-small" />
        }
      >
        <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2">
          <dt className="text-muted">Role</dt>
          <dd>{actor.role}</dd>
          <dt className="text-muted">Namespaces</dt>
          <dd>{actor.role === "author" ? actor.owners.join(", ") || "None yet. A curator grants them." : "All"}</dd>
        </dl>
      </Card>
      {actor.personId && (
        <Card title="Password">
          <ActionForm action={changePasswordAction} submit="Change password">
            <TextField
              label="Current password"
              name="current"
              type="password"
              autoComplete="current-password"
              required
            />
            <NewPasswordField label="New password" />
          </ActionForm>
        </Card>
      )}
    </div>
  );
}
