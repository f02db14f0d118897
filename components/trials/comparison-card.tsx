import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { type Column, Table } from "@/components/ui/table";
import { formatInterval, formatNumber, formatSigned, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Contender, ModelComparison } from "@/lib/core/delta/models";
import { formatUsd, solverName } from "@/lib/core/delta/words";
import { CostChart } from "./cost-chart";
import { SolverName } from "./effect-table";

export function Recommendation({ comparison }: { comparison: ModelComparison }): ReactNode {
  const { recommended, contenders, sharedTasks } = comparison;
  const level = contenders.filter((each) => !each.measurablyWorse);
  const unpriced = level.filter((each) => each.costUsd === null).map(solverName);
  const [best = ""] = contenders.map(solverName);
  const shared = plural(sharedTasks, "shared task");
  if (!recommended) {
    return (
      <Notice title="The cheapest model cannot be named: costs are unknown">
        On {shared}, {best} scores best with skills. Not measurably worse, and in need of a cost on the same tasks:{" "}
        {unpriced.join(", ")}.
      </Notice>
    );
  }
  const { gap, quality, costUsd } = recommended;
  return (
    <Notice
      tone="pass"
      title={`${solverName(recommended)} is the cheapest model that is not measurably worse than the best`}
    >
      With skills it scores {formatNumber(quality, 1)} on {shared}, at {formatUsd(costUsd)} a task.{" "}
      {gap
        ? `That is ${formatNumber(-gap.delta, 1)} points behind ${best}, and could be as much as ${formatNumber(-gap.interval[0], 1)}.`
        : "It is also the best."}{" "}
      {unpriced.length > 0 &&
        `${plural(unpriced.length, "other model")} of unknown cost could be cheaper: ${unpriced.join(", ")}.`}
    </Notice>
  );
}

export function ComparisonCard({ comparison }: { comparison: ModelComparison }): ReactNode {
  const { contenders, sharedTasks, judge } = comparison;
  const priced = contenders.filter((each) => each.costUsd !== null);
  const columns: Column<Contender>[] = [
    { heading: "Model", cell: (row) => <SolverName {...row} />, className: "min-w-36" },
    { heading: "Quality", figure: true, cell: (row) => formatNumber(row.quality, 2) },
    {
      heading: "Cost a task",
      figure: true,
      cell: ({ costUsd, costTasks }) => (
        <>
          {costUsd === null ? <span className="text-muted">unknown</span> : formatUsd(costUsd)}
          {costUsd !== null && costTasks < sharedTasks && (
            <span className="block text-xs text-muted">on the same {plural(costTasks, "task")}</span>
          )}
        </>
      ),
    },
    { heading: "Against the best", figure: true, cell: ({ gap }) => formatSigned(gap?.delta) },
    {
      heading: "95% interval",
      figure: true,
      cell: ({ gap }) => (gap ? formatInterval(gap.interval, { signed: true }) : MISSING),
      className: "text-muted",
    },
    {
      heading: "Standing",
      cell: ({ gap, measurablyWorse, pareto }) => (
        <span className="inline-flex gap-1">
          <Badge tone={measurablyWorse ? "fail" : gap ? "neutral" : "pass"}>
            {measurablyWorse ? "Measurably worse" : gap ? "Not measurably worse" : "Best"}
          </Badge>
          {pareto && <Badge tone="accent">Pareto front</Badge>}
        </span>
      ),
    },
  ];
  const hint = `With skills, on the ${plural(sharedTasks, "task")} that these ${contenders.length} share${judge ? `, judged by ${judge}` : ""}. Nothing is both better and cheaper than a model on the Pareto front.`;
  return (
    <Card title="Quality against cost" hint={hint} flush>
      {priced.length > 0 && (
        <div className="px-4 pb-2">
          <CostChart contenders={priced} />
        </div>
      )}
      <Table label={`Comparison with ${contenders.map(solverName)[0]}`} columns={columns} rows={contenders} />
    </Card>
  );
}
