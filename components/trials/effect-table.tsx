import type { ReactNode } from "react";
import { type Column, Table } from "@/components/ui/table";
import { formatInterval, formatNumber, formatSigned } from "@/lib/common/format";
import type { Effect } from "@/lib/core/delta/delta";
import { Dumbbell, type Sides, WITH_AND_WITHOUT } from "./dumbbell";
import { VerdictBadge } from "./verdict-badge";

interface Props<Row> {
  label: string;
  heading: string;
  name(row: Row): ReactNode;
  rows: Row[];
  sides?: Sides;
}

/** A dumbbell chart with its figures beside it, one effect to a row. */
export function EffectTable<Row extends Effect & { saturated?: boolean }>(props: Props<Row>): ReactNode {
  const { label, heading, name, rows, sides = WITH_AND_WITHOUT } = props;
  const columns: Column<Row>[] = [
    { heading, cell: name, className: "min-w-34 sm:w-1/4 wrap-anywhere" },
    {
      heading: "0 to 100",
      cell: (row) => <Dumbbell pair={row} sides={sides} thin={row.verdict === "not_enough_evidence"} />,
      className: "w-1/3",
    },
    { heading: "Delta", figure: true, cell: (row) => <b className="font-semibold">{formatSigned(row.delta, 2)}</b> },
    { heading: sides.withoutSkill, figure: true, cell: (row) => formatNumber(row.withoutSkill, 2) },
    { heading: sides.withSkill, figure: true, cell: (row) => formatNumber(row.withSkill, 2) },
    {
      heading: "95% interval",
      figure: true,
      cell: (row) => formatInterval(row.interval, { signed: true }),
      className: "text-muted",
    },
    { heading: "Tasks", figure: true, cell: (row) => formatNumber(row.tasks) },
    { heading: "Verdict", cell: (row) => <VerdictBadge verdict={row.verdict} saturated={row.saturated} /> },
  ];
  return <Table label={label} columns={columns} rows={rows} />;
}

export function SolverName({
  agent,
  model,
  judge,
}: {
  agent: string | null;
  model: string | null;
  judge?: string | null;
}): ReactNode {
  return (
    <>
      <span className="font-medium">{model ?? "Unknown model"}</span>
      <span className="block text-xs text-muted">
        {[agent, judge && `judged by ${judge}`].filter(Boolean).join(", ")}
      </span>
    </>
  );
}
