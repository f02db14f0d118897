import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { SelectField, TextField } from "@/components/ui/field";
import type { HeldKey } from "@/lib/accounts/people/manage-people";
import { PERSON_ROLES, type Person } from "@/lib/accounts/person";
import { DisableForm } from "./disable-form";

const INLINE = { className: "flex flex-wrap items-end gap-2", buttonClass: "button" };

export function PersonRow({
  person,
  admin,
  held,
  changePersonAction,
  grantNamespacesAction,
  resetLinkAction,
}: {
  person: Person;
  admin: boolean;
  held: HeldKey[];
  changePersonAction: FormAction;
  grantNamespacesAction: FormAction;
  resetLinkAction: FormAction;
}): ReactNode {
  const { email, disabled } = person;
  return (
    <details className="border-t" data-person={email}>
      <summary className="px-4 py-2.5 hover:bg-page">
        <span className="font-medium">{person.name}</span> <span className="mr-2 text-muted">{email}</span>
        <Badge tone="accent">{person.role}</Badge> {disabled && <Badge tone="fail">disabled</Badge>}{" "}
        <span className="text-xs text-muted">{person.owners.join(", ")}</span>
      </summary>
      <div className="flex flex-wrap items-end gap-x-8 gap-y-4 px-4 pt-1 pb-4">
        <ActionForm action={grantNamespacesAction} hidden={{ email }} submit="Grant" {...INLINE}>
          <TextField label="Namespaces, with commas between" name="owners" defaultValue={person.owners.join(", ")} />
        </ActionForm>
        {admin && (
          <>
            <ActionForm action={changePersonAction} hidden={{ email }} submit="Set role" {...INLINE}>
              <SelectField label="Role" name="role" defaultValue={person.role} options={PERSON_ROLES} />
            </ActionForm>
            <ActionForm action={resetLinkAction} hidden={{ email }} submit="Reset password" {...INLINE} />
            {disabled ? (
              <ActionForm
                action={changePersonAction}
                hidden={{ email, disabled: "false" }}
                submit="Enable"
                {...INLINE}
              />
            ) : (
              <DisableForm person={person} held={held} action={changePersonAction} />
            )}
          </>
        )}
      </div>
    </details>
  );
}
