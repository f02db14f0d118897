"use client";

import type { ReactElement, ReactNode } from "react";
import { CartesianGrid, LabelList, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, TOOLTIP } from "@/components/charts/theme";
import { formatNumber } from "@/lib/common/format";
import type { Contender } from "@/lib/core/delta/models";
import { formatUsd, solverName } from "@/lib/core/delta/words";

const AXIS_LABEL = { fill: COLOURS.muted, fontSize: 11 };

type Named = Contender & { label: string };

/** Names go above and below by turns, so that neighbours in cost do not print over each other. */
function namer(byCost: Named[]): (point: { x?: unknown; y?: unknown; value?: unknown }) => ReactElement {
  return ({ x, y, value }) => {
    const rank = byCost.findIndex((each) => each.label === value);
    return (
      <text x={Number(x) + 4} y={Number(y) + (rank % 2 === 0 ? -6 : 23)} textAnchor="middle" {...AXIS_LABEL}>
        {byCost[rank]?.model}
      </text>
    );
  };
}

function PointTip({ payload }: { payload?: readonly { payload?: Contender }[] }): ReactNode {
  const point = payload?.[0]?.payload;
  if (!point) return null;
  return (
    <div style={TOOLTIP.contentStyle} className="p-2">
      <p className="font-semibold">{solverName(point)}</p>
      {formatNumber(point.quality, 1)} points at {formatUsd(point.costUsd)} a task
    </div>
  );
}

/** Quality against cost. The line joins the Pareto front. Every contender must have a cost. */
export function CostChart({ contenders }: { contenders: Contender[] }): ReactNode {
  const byCost = contenders
    .map((each) => ({ ...each, label: solverName(each) }))
    .sort((a, b) => (a.costUsd ?? 0) - (b.costUsd ?? 0));
  const front = byCost.filter((each) => each.pareto);
  const lowest = Math.max(0, 10 * Math.floor(Math.min(...contenders.map((each) => each.quality)) / 10) - 10);
  const table = {
    headings: ["Model", "Quality", "Cost a task", "Pareto front"],
    rows: contenders.map((each) => [
      solverName(each),
      formatNumber(each.quality, 2),
      formatUsd(each.costUsd),
      each.pareto ? "yes" : "no",
    ]),
  };
  return (
    <ChartFrame label="Quality with skills, in points, against dollars a task" height={280} table={table}>
      <ScatterChart margin={{ top: 20, right: 48, bottom: 16, left: 0 }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="costUsd"
          tickFormatter={formatUsd}
          label={{ value: "Cost a task", position: "insideBottom", offset: -10, ...AXIS_LABEL }}
        />
        <YAxis
          {...AXIS}
          type="number"
          dataKey="quality"
          domain={[lowest, 100]}
          width={48}
          label={{ value: "Quality, points", angle: -90, position: "insideLeft", ...AXIS_LABEL }}
        />
        <Tooltip {...TOOLTIP} content={PointTip} />
        <Scatter data={front} fill={COLOURS.accent} line={{ strokeWidth: 1.5 }} isAnimationActive={false}>
          <LabelList dataKey="label" content={namer(byCost)} />
        </Scatter>
        <Scatter
          data={byCost.filter((each) => !each.pareto)}
          fill={COLOURS.faint}
          shape="diamond"
          isAnimationActive={false}
        >
          <LabelList dataKey="label" content={namer(byCost)} />
        </Scatter>
      </ScatterChart>
    </ChartFrame>
  );
}
