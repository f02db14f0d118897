import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { type Column, Table } from "@/components/ui/table";
import { plural } from "@/lib/common/text";
import type { FeedContents } from "@/lib/gate/feed/feed-contents";
import type { Packaged } from "@/lib/gate/feed/packaged";
import { SkillLink } from "../skill-link";

const COLUMNS: Column<Packaged>[] = [
  { heading: "Installs as", className: "whitespace-nowrap", cell: ({ name }) => <code>{name}</code> },
  {
    heading: "Skill",
    className: "min-w-64",
    cell: ({ id, problem }) => (
      <>
        <SkillLink id={id} />
        {problem && (
          <p className="text-xs text-muted">
            <Badge tone="warn">Installer skips it</Badge> {problem}
          </p>
        )}
      </>
    ),
  },
  { heading: "Version", cell: ({ version }) => <code>{version.slice(0, 8)}</code> },
  {
    heading: "Archive digest",
    cell: ({ digest }) => (
      <code title={digest} className="text-muted">
        {digest.slice(0, 19)}…
      </code>
    ),
  },
];

export function ListedCard({
  entries,
  isAwaiting,
  children,
}: {
  entries: Packaged[];
  isAwaiting: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Card flush title="In the feed">
      {entries.length > 0 ? (
        <Table label="In the feed" columns={COLUMNS} rows={entries} />
      ) : (
        <EmptyState title="This feed installs nothing" command={isAwaiting ? undefined : "skillgauge import ./skills"}>
          {isAwaiting
            ? "Approve some of the versions above."
            : "It lists imported skill folders that the policy admits."}
        </EmptyState>
      )}
      {children}
    </Card>
  );
}

export function ClashesCard({ clashes, total }: { clashes: FeedContents["clashes"]; total: number }): ReactNode {
  return (
    <Card
      flush
      title={`${plural(total, "skill")} left out for a name clash`}
      hint="Names in a feed are flat, so the first approved keeps its name. Block it by an exception to list the other."
    >
      <Table
        label="Name clashes"
        rows={clashes}
        columns={[
          { heading: "Name", className: "whitespace-nowrap", cell: ({ name }) => <code>{name}</code> },
          { heading: "Listed", className: "min-w-56", cell: ({ winner }) => <SkillLink id={winner} /> },
          { heading: "Left out", className: "min-w-56", cell: ({ id }) => <SkillLink id={id} /> },
        ]}
      />
    </Card>
  );
}
