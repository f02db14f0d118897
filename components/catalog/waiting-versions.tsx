import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { shortDigest, type Version } from "@/lib/catalog/versions";
import { QUEUE_PAGE } from "@/lib/catalog/views/review-queue";
import { formatTime } from "@/lib/common/format";
import { VERSION_DECISIONS } from "./curator-tools";
import { INLINE_FORM } from "./finding-form";
import { formatComposite, formatRating, versionHref } from "./labels";

export function WaitingVersions({
  versions,
  total,
  offset,
  reviewAction,
}: {
  versions: Version[];
  total: number;
  offset: number;
  reviewAction: FormAction;
}): ReactNode {
  return (
    <Card
      title="Versions that wait for a curator"
      hint="No deployment serves these until they are approved. An approval never lifts the hard gate."
      flush
    >
      {total === 0 && (
        <p className="px-4 pb-4 text-muted">
          Nothing waits. Agent-generated skills come here, as do versions that follow a zero or a block.
        </p>
      )}
      {total > 0 && (
        <ActionForm action={reviewAction} submit="Apply to ticked" className={`${INLINE_FORM} px-4 pb-4`}>
          <div className="-mx-4 w-[calc(100%+2rem)] border-b">
            <Table
              label="Versions that wait"
              rows={versions}
              columns={[
                {
                  heading: "Tick",
                  className: "w-0",
                  cell: ({ id, slug }) => (
                    <input
                      type="checkbox"
                      name="versionId"
                      value={id}
                      aria-label={`Tick ${slug}`}
                      className="size-4 align-middle"
                    />
                  ),
                },
                {
                  heading: "Skill",
                  className: "whitespace-nowrap",
                  cell: (version) => <Link href={versionHref(version, "quality")}>{version.slug}</Link>,
                },
                {
                  heading: "Files",
                  cell: (version) => (
                    <Link href={versionHref(version, "files")} className="link font-mono text-xs">
                      {shortDigest(version.digest)}
                    </Link>
                  ),
                },
                {
                  heading: "Why",
                  className: "whitespace-nowrap",
                  cell: ({ awaitingCurator }) => (awaitingCurator ? "Follows a zero or a block" : "Agent-generated"),
                },
                { heading: "Composite", figure: true, cell: ({ ratings }) => formatComposite(ratings) },
                { heading: "Safety", figure: true, cell: ({ ratings }) => formatRating(ratings?.safety) },
                { heading: "Imported (UTC)", figure: true, cell: ({ importedAt }) => formatTime(importedAt) },
              ]}
            />
          </div>
          <SelectField label="Decision" name="decision" options={VERSION_DECISIONS.slice(0, 2)} />
          <TextField label="Reason (needed to block)" name="reason" className="flex-1 basis-48" />
        </ActionForm>
      )}
      {total > QUEUE_PAGE && (
        <Pager path="/curate/review" query={{}} offset={offset} limit={QUEUE_PAGE} total={total} />
      )}
    </Card>
  );
}
