import type { Metadata } from "next";
import type { ReactNode } from "react";
import { createKeyAction } from "@/app/_actions/settings";
import { viewer } from "@/app/_edge/viewer";
import { describeReach, KeyStanding } from "@/components/accounts/key-standing";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import { listKeys } from "@/lib/accounts/keys/list-keys";
import { readPolicy } from "@/lib/accounts/policy";
import { formatNumber, formatTime } from "@/lib/common/format";

export const metadata: Metadata = { title: "Keys" };

export default async function KeysPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("member");
  const keys = await listKeys(db, actor);
  const memberRoles = (await readPolicy(db))?.memberKeys ? ["reporter", "author"] : ["author"];
  const roles = can(actor, "curate") ? ["reporter", "author", "curator"] : memberRoles;
  return (
    <>
      <Card
        title="Make a key"
        hint="A reporter's runs count at once. An author's key imports skills, and its runs are shown apart until a curator trusts it."
      >
        <ActionForm action={createKeyAction} submit="Make key" className="flex flex-wrap items-end gap-3">
          <TextField
            label="Name"
            name="name"
            placeholder="Where it will be used"
            className="flex-2 basis-48"
            required
          />
          <SelectField label="Role" name="role" options={roles} className="flex-1 basis-32" />
          <TextField label="Namespace, for an author" name="owner" className="flex-1 basis-40" />
          <TextField label="Only this deployment" name="deployment" className="flex-1 basis-40" />
        </ActionForm>
      </Card>
      <Card title="Keys" hint="Open one to rotate or revoke it, or to change its trust." flush>
        {keys.length === 0 ? (
          <EmptyState title="You have no keys yet" />
        ) : (
          <DataTable
            name="keys"
            label="Keys"
            rows={keys}
            columns={[
              {
                heading: "Name",
                value: (key) => key.name,
                cell: (key) => (key.manageable ? <Link href={`/settings/keys/${key.id}`}>{key.name}</Link> : key.name),
                className: "min-w-40",
              },
              {
                heading: "Secret",
                cell: (key) => (key.hint ? <code>{key.hint}…</code> : "none"),
                className: "whitespace-nowrap text-muted",
              },
              { heading: "Role", value: (key) => key.role },
              { heading: "Made by", value: (key) => key.madeBy ?? key.createdBy },
              {
                heading: "Standing",
                value: (key) => `${key.trusted ? "trusted" : "untrusted"}${key.revoked ? ", revoked" : ""}`,
                cell: (key) => <KeyStanding listing={key} />,
              },
              { heading: "Counts for", value: describeReach, className: "min-w-28" },
              { heading: "Last use (UTC)", value: (key) => formatTime(key.lastUsedAt), className: "whitespace-nowrap" },
              {
                heading: "Requests",
                value: (key) => key.requests,
                cell: (key) => formatNumber(key.requests),
                figure: true,
              },
              { heading: "Runs", value: (key) => key.runs, cell: (key) => formatNumber(key.runs), figure: true },
            ]}
          />
        )}
      </Card>
    </>
  );
}
