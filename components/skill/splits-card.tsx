import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CellBar } from "@/components/ui/cell-bar";
import { Link, withQuery } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { formatCompact, formatNumber, formatPercent } from "@/lib/common/format";
import { figuresOf } from "@/lib/core/score/score";
import type { Evidence } from "@/lib/runs/evidence";

const SHOWN = 6;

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
    parts.slice(0, SHOWN).map(({ name, totals }, index) => ({
      by,
      name,
      first: index === 0,
      of: parts.length,
      ...figuresOf(totals, p90),
    })),
  );
  return (
    <Card title="By model, source and version" hint="Each row scores its own runs against the same global P90." flush>
      <Table
        label="Splits"
        rows={rows}
        columns={[
          {
            heading: "By",
            cell: (row) => row.first && `${row.by}${row.of > SHOWN ? `, ${SHOWN} of ${row.of}` : ""}`,
            className: "whitespace-nowrap text-muted",
          },
          {
            heading: "Runs of",
            cell: (row) =>
              row.name ? <Link href={withQuery(path, { ...query, [row.by]: row.name })}>{row.name}</Link> : "not given",
            className: "max-w-48 truncate",
          },
          {
            heading: "Score",
            cell: (row) => (
              <span className={row.provisional ? "text-muted" : "font-semibold"}>{row.executionScore}</span>
            ),
            figure: true,
          },
          { heading: "Runs", cell: (row) => formatNumber(row.executionSampleSize), figure: true },
          {
            heading: "Success",
            cell: (row) => <CellBar share={row.successRate}>{formatPercent(row.successRate)}</CellBar>,
            figure: true,
          },
          { heading: "Rating", cell: (row) => formatNumber(row.avgRating, 1), figure: true },
          { heading: "Tokens", cell: (row) => formatCompact(row.avgTokens), figure: true },
        ]}
      />
    </Card>
  );
}
