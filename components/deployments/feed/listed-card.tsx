"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import type { DataColumn } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { plural } from "@/lib/common/text";
import type { FeedRow } from "@/lib/gate/feed/feed-list";
import { SkillLink } from "../skill-link";
import { type FeedListProps, FeedTable } from "./feed-table";

const COLUMNS: DataColumn<FeedRow>[] = [
  {
    heading: "Installs as",
    className: "whitespace-nowrap",
    value: ({ name }) => name,
    cell: ({ name }) => <code>{name}</code>,
  },
  {
    heading: "Skill",
    className: "min-w-64",
    value: ({ id }) => id,
    cell: ({ id, version, problem }) => (
      <>
        <SkillLink id={id} tab="files" digest={version} />
        {problem && (
          <p className="text-xs text-muted">
            <Badge tone="warn">Installer skips it</Badge> {problem}
          </p>
        )}
      </>
    ),
  },
  { heading: "Version", value: ({ version }) => version, cell: ({ version }) => <code>{version.slice(0, 8)}</code> },
  {
    heading: "Archive digest",
    value: ({ digest }) => digest,
    cell: ({ digest }) => (
      <code title={digest} className="text-muted">
        {digest.slice(0, 19)}…
      </code>
    ),
  },
];

export function ListedCard({ isAwaiting, ...list }: FeedListProps & { isAwaiting: boolean }): ReactNode {
  return (
    <Card flush title="In the feed">
      {list.first.total > 0 ? (
        <FeedTable {...list} list="listed" label="In the feed" columns={COLUMNS} />
      ) : (
        <EmptyState title="This feed installs nothing" command={isAwaiting ? undefined : "skillgauge import ./skills"}>
          {isAwaiting
            ? "Approve some of the versions above."
            : "It lists imported skill folders that the policy admits."}
        </EmptyState>
      )}
    </Card>
  );
}

export function ClashesCard(list: FeedListProps): ReactNode {
  return (
    <Card
      flush
      title={`${plural(list.first.total, "skill")} left out for a name clash`}
      hint="Two skills cannot install under one name, so the one approved first keeps it. To list the other, block the first by an exception."
    >
      <FeedTable
        label="Name clashes"
        {...list}
        list="clashes"
        columns={[
          {
            heading: "Name",
            className: "whitespace-nowrap",
            value: ({ name }) => name,
            cell: ({ name }) => <code>{name}</code>,
          },
          {
            heading: "Listed",
            className: "min-w-56",
            value: ({ winner }) => winner,
            cell: ({ winner = "" }) => <SkillLink id={winner} />,
          },
          {
            heading: "Left out",
            className: "min-w-56",
            value: ({ id }) => id,
            cell: ({ id }) => <SkillLink id={id} />,
          },
        ]}
      />
    </Card>
  );
}
