"use client";

import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { callAction } from "@/components/ui/call-action";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { SelectField, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import type { ServerAction } from "@/lib/api/action";
import type { Version } from "@/lib/catalog/versions";
import { formatTime } from "@/lib/common/format";
import type { ListPage, ListQuery } from "@/lib/common/list";
import { INLINE_FORM } from "./finding-form";
import { formatComposite, formatRating, VERSION_DECISIONS, versionHref } from "./labels";

interface Props {
  first: ListPage<Version>;
  listAction: ServerAction<ListQuery, ListPage<Version>>;
  reviewAction: FormAction;
}

export function WaitingVersions({ first, listAction, reviewAction }: Props): ReactNode {
  const { total } = first;
  return (
    <Card
      title="Versions that wait for a curator"
      hint="No deployment serves these until they are approved. A version whose safety or executability is 0 stays blocked even then."
      flush
    >
      {total === 0 && (
        <p className="px-4 pb-4 text-muted">
          Nothing waits. Skills that an agent wrote or a model edited come here, and so do new versions of a skill that
          a curator blocked or rated 0.
        </p>
      )}
      {total > 0 && (
        <ActionForm action={reviewAction} submit="Apply to ticked" className={`${INLINE_FORM} px-4 pb-4`}>
          <div className="-mx-4 w-[calc(100%+2rem)] border-b">
            <DataTable
              {...first}
              label="Versions that wait"
              name="waiting"
              load={(query) => callAction(listAction, query)}
              tick={{ field: "versionId", value: ({ id }) => id, label: ({ slug }) => slug }}
              columns={[
                {
                  heading: "Skill",
                  className: "whitespace-nowrap",
                  value: ({ slug }) => slug,
                  cell: (version) => <Link href={versionHref(version, "quality")}>{version.slug}</Link>,
                },
                {
                  heading: "Files",
                  value: ({ digest }) => digest,
                  cell: (version) => (
                    <Link href={versionHref(version, "files")} className="link font-mono text-xs">
                      {version.digest.slice(0, 12)}
                    </Link>
                  ),
                },
                {
                  heading: "Why",
                  className: "min-w-56",
                  value: ({ awaitingCurator, editedByModel }) => {
                    if (editedByModel) return `A model edited it: ${editedByModel}`;
                    return awaitingCurator ? "An earlier version was blocked or rated 0" : "An agent wrote it";
                  },
                },
                { heading: "Composite", figure: true, value: ({ ratings }) => formatComposite(ratings) },
                { heading: "Safety", figure: true, value: ({ ratings }) => formatRating(ratings?.safety) },
                { heading: "Imported (UTC)", figure: true, value: ({ importedAt }) => formatTime(importedAt) },
              ]}
            />
          </div>
          <SelectField label="Decision" name="decision" options={VERSION_DECISIONS.slice(0, 2)} />
          <TextField label="Reason (needed to block)" name="reason" className="flex-1 basis-48" />
        </ActionForm>
      )}
    </Card>
  );
}
