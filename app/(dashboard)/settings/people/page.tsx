import type { Metadata } from "next";
import type { ReactNode } from "react";
import {
  changePersonAction,
  grantNamespacesAction,
  inviteAction,
  resetLinkAction,
  withdrawInvitationAction,
} from "@/app/_actions/settings";
import { viewer } from "@/app/_edge/viewer";
import { PersonRow } from "@/components/accounts/person-row";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { can } from "@/lib/accounts/access";
import { type Invitation, openInvitations } from "@/lib/accounts/people/invitations";
import { keysAtStake, listPeople } from "@/lib/accounts/people/manage-people";
import { PERSON_ROLES } from "@/lib/accounts/person";
import { formatTime } from "@/lib/common/format";

export const metadata: Metadata = { title: "People" };

function Invitations({ invitations }: { invitations: Invitation[] }): ReactNode {
  return (
    <Card title="Open invitations" flush>
      <Table
        label="Open invitations"
        rows={invitations}
        columns={[
          { heading: "For", cell: (row) => row.email ?? "whoever has the link" },
          { heading: "Role", cell: (row) => [row.role, ...row.owners].join(", ") },
          { heading: "Expires (UTC)", cell: (row) => formatTime(row.expiresAt) },
          {
            heading: "Undo",
            cell: ({ id }) => (
              <ActionForm
                action={withdrawInvitationAction}
                hidden={{ id }}
                submit="Withdraw"
                buttonClass="button button-small"
              />
            ),
          },
        ]}
      />
    </Card>
  );
}

export default async function PeoplePage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const admin = can(actor, "administer");
  const people = await listPeople(db, actor);
  const held = admin ? await Promise.all(people.map((person) => keysAtStake(db, actor, person))) : [];
  const invitations = admin ? await openInvitations(db, actor) : [];
  return (
    <>
      {admin && (
        <Card title="Invite someone" hint="You get a link to pass on; no mail is sent.">
          <ActionForm action={inviteAction} submit="Make link" className="flex flex-wrap items-end gap-3">
            <TextField label="Only for this email (optional)" name="email" type="email" className="flex-2 basis-56" />
            <SelectField label="Role" name="role" options={PERSON_ROLES} className="flex-1 basis-32" />
            <TextField label="Namespaces (optional)" name="owners" className="flex-2 basis-48" />
          </ActionForm>
        </Card>
      )}
      {invitations.length > 0 && <Invitations invitations={invitations} />}
      <Card
        title="People"
        hint="An author owns the namespaces that a curator grants: acme covers acme/pdf-tables."
        flush
      >
        {people.length === 0 && <EmptyState title="Nobody has joined yet" />}
        {people.map((person, at) => (
          <PersonRow
            changePersonAction={changePersonAction}
            grantNamespacesAction={grantNamespacesAction}
            resetLinkAction={resetLinkAction}
            key={person.id}
            person={person}
            admin={admin}
            held={held[at] ?? []}
          />
        ))}
      </Card>
    </>
  );
}
