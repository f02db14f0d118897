import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { AuditChange } from "@/components/curation/audit-change";
import { describeSubject } from "@/components/curation/audit-words";
import { BadAddress } from "@/components/ui/bad-address";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { QueryForm } from "@/components/ui/query-form";
import { Table } from "@/components/ui/table";
import { auditActions, auditQuerySchema, readAudit } from "@/lib/accounts/audit-trail";
import { formatTime } from "@/lib/common/format";

export const metadata: Metadata = { title: "Audit trail" };

const PATH = "/curate/audit";

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const query = await queryOf(searchParams);
  const parsed = auditQuerySchema.safeParse(query);
  if (!parsed.success) return <BadAddress error={parsed.error} path={PATH} />;
  const [{ total, entries }, actions] = await Promise.all([readAudit(db, actor, parsed.data), auditActions(db, actor)]);
  const choices = [
    ...new Set(
      [...actions, ...(query.action ? [query.action] : [])].flatMap((action) => [
        action.split(".")[0] ?? action,
        action,
      ]),
    ),
  ];
  const exportLink = (
    <a className="button button-small" href={withQuery("/api/v1/audit.csv", { ...query, offset: null })}>
      Export CSV
    </a>
  );
  return (
    <>
      <QueryForm path={PATH} label="Filters" query={query} className="grid grid-cols-2 gap-3 md:grid-cols-5">
        <TextField label="Who" type="search" name="actor" defaultValue={query.actor} />
        <SelectField
          label="Action"
          name="action"
          defaultValue={query.action}
          options={[["", "All actions"], ...choices]}
        />
        <TextField
          label="Subject"
          type="search"
          name="subject"
          defaultValue={query.subject}
          className="max-md:col-span-2"
        />
        <TextField label="From" type="date" name="from" min="1970-01-01" defaultValue={query.from} />
        <TextField label="To" type="date" name="to" min="1970-01-01" defaultValue={query.to} />
      </QueryForm>
      <Card
        title="Every change to people, keys, ratings and policy"
        hint="Entries can be added, never changed or removed."
        actions={exportLink}
        flush
      >
        {total === 0 ? (
          <EmptyState title="No entry matches" />
        ) : (
          <>
            <Table
              label="Audit trail"
              rows={entries}
              columns={[
                {
                  heading: "When (UTC)",
                  cell: (entry) => formatTime(entry.at),
                  className: "whitespace-nowrap align-top",
                },
                { heading: "Who", cell: (entry) => entry.actor, className: "min-w-36 align-top" },
                {
                  heading: "Action",
                  cell: (entry) => <code>{entry.action}</code>,
                  className: "whitespace-nowrap align-top",
                },
                {
                  heading: "Subject",
                  names: true,
                  cell: describeSubject,
                  className: "min-w-36 align-top wrap-anywhere",
                },
                {
                  heading: "Before and after",
                  cell: (entry) => <AuditChange entry={entry} />,
                  className: "w-2/5 min-w-64 align-top",
                },
              ]}
            />
            <Pager path={PATH} query={query} offset={parsed.data.offset} limit={parsed.data.limit} total={total} />
          </>
        )}
      </Card>
    </>
  );
}
