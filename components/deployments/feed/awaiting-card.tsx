"use client";

import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SkillLink } from "../skill-link";
import { type FeedListProps, FeedTable } from "./feed-table";

export function AwaitingCard({ approveAction, ...list }: FeedListProps & { approveAction: FormAction }): ReactNode {
  return (
    <Card
      flush
      title="Awaiting approval"
      hint="A good rating does not prove that a skill is safe to install, so read its files first. An approval covers one version, in every deployment."
    >
      <ActionForm
        action={approveAction}
        hidden={{ name: list.name }}
        submit="Approve those ticked"
        className="flex flex-col items-start gap-3 px-4 pb-4"
      >
        <div className="-mx-4 w-[calc(100%+2rem)] border-b">
          <FeedTable
            {...list}
            list="awaiting"
            label="Versions awaiting approval"
            tick={{ field: "versionId", value: ({ versionId }) => versionId, label: ({ id }) => id }}
            columns={[
              {
                heading: "Skill",
                className: "min-w-64",
                value: ({ id }) => id,
                cell: ({ id, version }) => <SkillLink id={id} tab="files" digest={version} />,
              },
              {
                heading: "Version",
                value: ({ version }) => version,
                cell: ({ version }) => <code>{version.slice(0, 8)}</code>,
              },
              {
                heading: "Description",
                className: "w-1/2 max-w-0 min-w-56 truncate text-xs text-muted",
                value: ({ description }) => description,
              },
            ]}
          />
        </div>
      </ActionForm>
    </Card>
  );
}
