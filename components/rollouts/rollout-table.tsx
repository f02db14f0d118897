import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { shortDigest } from "@/lib/catalog/versions";
import { formatInterval, formatNumber, formatSigned, formatTime, MISSING } from "@/lib/common/format";
import { rolloutPath } from "@/lib/gate/staging/find-rollouts";
import type { ListedRollout } from "@/lib/rollouts/schemas";
import { StateBadge, VERDICT_LABELS } from "./badges";

const urgency = ({ overdue, state }: ListedRollout): number => Number(overdue) + Number(state === "running");

export function RolloutTable({ rollouts }: { rollouts: ListedRollout[] }): ReactNode {
  return (
    <DataTable
      name="rollouts"
      label="Rollouts"
      rows={rollouts.toSorted((a, b) => urgency(b) - urgency(a))}
      columns={[
        {
          heading: "Skill",
          value: (row) => row.skill,
          cell: (row) => (
            <>
              <Link href={rolloutPath(row)}>{row.skill}</Link>
              <span className="block text-xs text-muted">
                {shortDigest(row.version)} against {shortDigest(row.against)}
              </span>
            </>
          ),
          className: "min-w-40 wrap-anywhere",
        },
        { heading: "Version", hidden: true, value: (row) => row.version },
        { heading: "Against", hidden: true, value: (row) => row.against },
        { heading: "State", value: (row) => row.state, cell: (row) => <StateBadge {...row} /> },
        { heading: "Verdict", value: (row) => VERDICT_LABELS[row.verdict], className: "whitespace-nowrap" },
        {
          heading: "Success, points",
          figure: true,
          value: (row) => row.difference,
          cell: (row) => formatSigned(row.difference),
        },
        {
          heading: "95% interval",
          figure: true,
          value: ({ interval }) => interval?.join(" to "),
          cell: ({ interval }) => (interval ? formatInterval(interval, { signed: true, digits: 1 }) : MISSING),
          className: "text-muted",
        },
        ...(["version", "against"] as const).map((side) => ({
          heading: side === "version" ? "Outcomes, new" : "Outcomes, proven",
          figure: true,
          value: (row: ListedRollout) => row.counts[side].runs,
          cell: (row: ListedRollout) => formatNumber(row.counts[side].runs),
        })),
        { heading: "Began, UTC", value: (row) => formatTime(row.startedAt), className: "whitespace-nowrap text-muted" },
      ]}
    />
  );
}
