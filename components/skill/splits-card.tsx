import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CellBar } from "@/components/ui/cell-bar";
import { DataTable } from "@/components/ui/data-table";
import { Link, withQuery } from "@/components/ui/link";
import { formatCompact, formatNumber, formatPercent } from "@/lib/common/format";
import { figuresOf } from "@/lib/core/score/score";
import type { Evidence } from "@/lib/runs/evidence";

interface Props {
  evidence: Evidence;
  p90: number | null;
  path: string;
  query: Record<string, string>;
}

export function SplitsCard({ evidence, p90, path, query }: Props): ReactNode {
  const splits = Object.entries({
    model: evidence.byModel,
    source: evidence.bySource,
    version: evidence.byVersion,
  }).filter(([, parts]) => parts.some((part) => part.name));
  const rows = splits.flatMap(([by, parts]) =>
    parts.map(({ name, totals }) => ({ by, name, ...figuresOf(totals, p90) })),
  );
  return (
    <Card title="By model, source and version" hint="Each row scores its own runs against the same global P90." flush>
      <DataTable
        compact
        name="splits"
        label="Splits"
        rows={rows}
        columns={[
          {
            heading: "By",
            value: (row) => row.by,
            className: "whitespace-nowrap text-muted",
          },
          {
            heading: "Runs of",
            names: true,
            value: (row) => row.name,
            cell: (row) =>
              row.name ? <Link href={withQuery(path, { ...query, [row.by]: row.name })}>{row.name}</Link> : "not given",
            className: "max-w-48 truncate",
          },
          {
            heading: "Score",
            value: (row) => row.executionScore,
            cell: (row) => (
              <span className={row.provisional ? "text-muted" : "font-semibold"}>{row.executionScore}</span>
            ),
            figure: true,
          },
          {
            heading: "Runs",
            value: (row) => row.executionSampleSize,
            cell: (row) => formatNumber(row.executionSampleSize),
            figure: true,
          },
          {
            heading: "Success",
            value: (row) => row.successRate,
            cell: (row) => <CellBar share={row.successRate}>{formatPercent(row.successRate)}</CellBar>,
            figure: true,
          },
          {
            heading: "Rating",
            value: (row) => row.avgRating,
            cell: (row) => formatNumber(row.avgRating, 1),
            figure: true,
          },
          {
            heading: "Tokens",
            value: (row) => row.avgTokens,
            cell: (row) => formatCompact(row.avgTokens),
            figure: true,
          },
        ]}
      />
    </Card>
  );
}
