import type { Metadata } from "next";
import type { ReactNode } from "react";
import { setPolicyAction } from "@/app/_actions/settings";
import { viewer } from "@/app/_edge/viewer";
import { VISIBILITIES } from "@/components/accounts/person-fields";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { CheckField, SelectField } from "@/components/ui/field";
import { isPublic, readPolicy } from "@/lib/accounts/policy";

export const metadata: Metadata = { title: "Instance" };

export default async function InstancePage(): Promise<ReactNode> {
  const { db } = await viewer("administer");
  const policy = await readPolicy(db);
  return (
    <Card title="Who may read and join" className="max-w-xl">
      <ActionForm action={setPolicyAction} submit="Save">
        <SelectField
          label="Who may read"
          name="visibility"
          options={VISIBILITIES}
          defaultValue={(await isPublic(db)) ? "public" : "private"}
        />
        <CheckField
          label="Anyone may sign up as an author"
          name="openSignUp"
          defaultChecked={policy?.openSignUp}
          hint="They can then read a private instance too."
        />
        <CheckField
          label="Members may make their own trusted reporter keys"
          name="memberKeys"
          defaultChecked={policy?.memberKeys}
          hint="For a company. Such a key never counts for its maker's own namespaces. With open sign-up, any stranger could move scores."
        />
      </ActionForm>
    </Card>
  );
}
