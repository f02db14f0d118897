import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { type DataColumn, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Served, ServedChange, ServedChanges } from "@/lib/gate/preview/served-changes";
import { SkillLink } from "../skill-link";
import type { Draft } from "./use-draft";

/** The feed's part of a preview in words; empty where it stays as it is. */
export function describeFeed({ leaving, entering, replaced, handedOver, unapproved }: ServedChanges["counts"]): string {
  return [
    leaving && `${formatNumber(leaving)} out`,
    entering && `${formatNumber(entering)} in`,
    replaced && `${formatNumber(replaced)} in another version`,
    handedOver && `${plural(handedOver, "name")} to another publisher`,
    unapproved && `${formatNumber(unapproved)} with no approval`,
  ]
    .filter(Boolean)
    .join(", ");
}

function ServedCell({ served }: { served: Served | null }): ReactNode {
  if (!served) return <span className="text-muted">Nothing</span>;
  const { id, version } = served;
  return (
    <>
      <SkillLink id={id} tab="files" digest={version} />{" "}
      <code className="text-xs text-muted">{version.slice(0, 8)}</code>
    </>
  );
}

const written = (served: Served | null): string => (served ? `${served.id}@${served.version}` : "");

const SIDES: DataColumn<ServedChange>[] = [
  {
    heading: "Now",
    className: "min-w-56",
    value: ({ from }) => written(from),
    cell: ({ from }) => <ServedCell served={from} />,
  },
  {
    heading: "After Apply",
    className: "min-w-56",
    value: ({ to }) => written(to),
    cell: ({ to }) => <ServedCell served={to} />,
  },
];

const FEED_COLUMNS: DataColumn<ServedChange>[] = [
  {
    heading: "Installs as",
    className: "min-w-56",
    value: ({ name }) => name,
    cell: ({ name, from, to }) => (
      <span className="flex flex-wrap items-center gap-x-2">
        <code className="wrap-anywhere">{name}</code>
        {!to && <Badge tone="fail">Leaves</Badge>}
        {from && to && from.id !== to.id && <Badge tone="fail">Another publisher</Badge>}
        {to?.approved === false && <Badge tone="warn">Not approved</Badge>}
      </span>
    ),
  },
  ...SIDES,
  { heading: "Approved after Apply", hidden: true, value: ({ to }) => to?.approved },
];

export function ServedChangeCards({ draft: { preview, isStale, pages } }: { draft: Draft }): ReactNode {
  const { counts, versionChanges, feedChanges } = preview;
  const lists = [
    {
      label: "Changes of version",
      title: `${plural(counts.versions, "skill")} would be retrieved in another version`,
      total: counts.versions,
      name: "versions",
      load: pages("versionChanges"),
      rows: versionChanges,
      columns: SIDES,
    },
    {
      label: "Changes to the feed",
      title: `The feed would change: ${describeFeed(counts)}`,
      total: counts.leaving + counts.entering + counts.replaced + counts.handedOver,
      name: "feed",
      load: pages("feedChanges"),
      rows: feedChanges,
      columns: FEED_COLUMNS,
    },
  ];
  return lists.map(
    ({ title, ...table }) =>
      table.total > 0 && (
        <Card key={table.label} flush title={title}>
          <div aria-busy={isStale} className="transition-opacity aria-busy:opacity-60">
            <DataTable compact {...table} />
          </div>
        </Card>
      ),
  );
}
