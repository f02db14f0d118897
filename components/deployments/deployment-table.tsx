import type { ReactNode } from "react";
import { CellBar } from "@/components/ui/cell-bar";
import { Link } from "@/components/ui/link";
import { type Column, Table } from "@/components/ui/table";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { OUTCOMES, totalCalls } from "@/lib/core/gate/rank";
import { OUTCOME_LABELS } from "@/lib/core/gate/words";
import type { Listed } from "@/lib/gate/deployments/describe";

const COLUMNS: Column<Listed>[] = [
  {
    heading: "Deployment",
    cell: ({ name }) => (
      <Link href={`/deployments/${name}`} className="link font-medium">
        {name}
      </Link>
    ),
  },
  { heading: "Min quality", figure: true, cell: ({ minQuality }) => formatNumber(minQuality, 3) },
  {
    heading: "Admitted",
    figure: true,
    cell: ({ admitted, rated }) => (
      <CellBar share={admitted / (rated || 1)}>
        {formatNumber(admitted)} of {formatNumber(rated)}
      </CellBar>
    ),
  },
  { heading: "Calls, 30 days", figure: true, cell: ({ last30Days }) => formatNumber(totalCalls(last30Days)) },
  ...OUTCOMES.map(
    (outcome): Column<Listed> => ({
      heading: OUTCOME_LABELS[outcome],
      figure: true,
      cell: ({ last30Days }) =>
        formatPercent(totalCalls(last30Days) ? last30Days[outcome] / totalCalls(last30Days) : null),
    }),
  ),
  { heading: "Gaps", figure: true, cell: ({ name }) => <Link href={`/deployments/${name}/gaps`}>Gap monitor</Link> },
];

export function DeploymentTable({ deployments }: { deployments: Listed[] }): ReactNode {
  return <Table label="Deployments" columns={COLUMNS} rows={deployments} />;
}
