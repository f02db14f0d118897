import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { SelectField, TextField } from "@/components/ui/field";

const DECISIONS = [
  ["waive", "Waive it"],
  ["uphold", "Uphold it"],
] as const;

export const INLINE_FORM = "flex flex-wrap items-end gap-2";

export function FindingForm({
  versionId,
  fingerprint,
  curates,
  findingAction,
}: {
  versionId: number;
  fingerprint: string;
  curates: boolean;
  findingAction: FormAction;
}): ReactNode {
  return (
    <ActionForm
      action={findingAction}
      submit={curates ? "Decide" : "Send to a curator"}
      hidden={{ versionId, fingerprint, ...(!curates && { verdict: "dispute" }) }}
      className={INLINE_FORM}
      buttonClass="button"
    >
      {curates && <SelectField label="Decision" name="verdict" options={DECISIONS} />}
      <TextField label={curates ? "Reason" : "Why it is wrong"} name="reason" required className="flex-1 basis-48" />
    </ActionForm>
  );
}
