import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { CheckField } from "@/components/ui/field";
import type { HeldKey } from "@/lib/accounts/people/manage-people";
import type { Person } from "@/lib/accounts/person";
import { plural } from "@/lib/common/text";

export function DisableForm({
  person,
  held,
  action,
}: {
  person: Person;
  held: HeldKey[];
  action: FormAction;
}): ReactNode {
  const shared = held.filter((key) => key.shared);
  return (
    <ActionForm
      action={action}
      hidden={{ email: person.email, disabled: "true" }}
      submit="Disable"
      confirm={`Disable ${person.email}?`}
      buttonClass="button button-danger"
      className="flex w-full flex-col items-start gap-2 border-t pt-3"
    >
      <p className="text-muted">
        Disabling signs them out and cancels the links that they issued.
        {held.length > 0 && ` It revokes the ${plural(held.length, "key")} that they made, or that their keys made.`}
        {person.role === "admin" && " If they know the admin key, rotate it."}
      </p>
      {shared.length > 0 && (
        <fieldset className="flex flex-col gap-1.5 wrap-anywhere">
          <legend className="mb-1.5 text-xs font-medium text-muted">
            Tick those that others rely on to keep them. Rotate them soon: this person may still know the secrets.
          </legend>
          {shared.map(({ id, name, role }) => (
            <CheckField key={id} name="keepKey" value={id} label={`Keep ${name} (${role})`} />
          ))}
        </fieldset>
      )}
    </ActionForm>
  );
}
