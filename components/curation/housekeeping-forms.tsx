import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";

export const MERGE_WARNING = "A merge moves the runs, trials and versions, and cannot be undone.";

export function HousekeepingForms({
  skill,
  mergeAction,
  renameAction,
  retireAction,
}: {
  skill?: string;
  mergeAction: FormAction;
  renameAction: FormAction;
  retireAction: FormAction;
}): ReactNode {
  const id = { placeholder: "owner/name", required: true };
  return (
    <div className="grid items-start gap-5 md:grid-cols-3">
      <Card title="Rename" hint="Its history and its old id follow.">
        <ActionForm action={renameAction} submit="Rename" buttonClass="button">
          <TextField label="Skill to rename" name="from" defaultValue={skill} {...id} />
          <TextField label="New id" name="to" {...id} />
        </ActionForm>
      </Card>
      <Card title="Merge" hint="For two ids of the same skill.">
        <ActionForm action={mergeAction} submit="Merge" buttonClass="button" confirm={MERGE_WARNING}>
          <TextField label="Skill to merge" name="from" defaultValue={skill} {...id} />
          <TextField label="Into" name="into" {...id} />
        </ActionForm>
      </Card>
      <Card title="Retire" hint="It leaves lists and deployments; its page stays.">
        <ActionForm action={retireAction} submit="Apply" buttonClass="button">
          <TextField label="Skill to retire" name="skill" defaultValue={skill} {...id} />
          <SelectField
            label="Change"
            name="retired"
            options={[
              ["true", "Retire it"],
              ["false", "List it again"],
            ]}
          />
        </ActionForm>
      </Card>
    </div>
  );
}
