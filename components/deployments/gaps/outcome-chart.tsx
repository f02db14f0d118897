"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, shortDay, TOOLTIP } from "@/components/charts/theme";
import { type Day, formatDay } from "@/lib/common/days";
import { formatCompact, formatNumber } from "@/lib/common/format";
import { OUTCOMES } from "@/lib/core/gate/rank";
import { OUTCOME_LABELS } from "@/lib/core/gate/words";
import type { GapReport } from "@/lib/gate/gaps/gap-report";
import { FILLS, Legend } from "../legend";

const LOOKS = {
  ok: { bar: COLOURS.accent, fill: FILLS.solid },
  no_relevant_skill: { bar: COLOURS.faint, fill: FILLS.grey },
  low_quality_filtered: { bar: "url(#held-back)", fill: FILLS.striped },
};

export function OutcomeChart({ days, first, last }: { days: GapReport["days"]; first: Day; last: Day }): ReactNode {
  const byDay = new Map(days.map((row) => [row.day, row]));
  const data = Array.from(
    { length: last - first + 1 },
    (_, at) => byDay.get(formatDay(first + at)) ?? { day: formatDay(first + at) },
  );
  const table = {
    headings: ["Day", ...OUTCOMES.map((outcome) => OUTCOME_LABELS[outcome])],
    rows: days.map((row) => [row.day, ...OUTCOMES.map((outcome) => formatNumber(row[outcome]))]),
  };
  return (
    <div className="flex flex-col gap-2">
      <Legend items={OUTCOMES.map((outcome) => ({ label: OUTCOME_LABELS[outcome], fill: LOOKS[outcome].fill }))} />
      <ChartFrame label="Calls a day, by outcome" table={table}>
        <BarChart data={data} barCategoryGap="12%" margin={{ top: 8, right: 4, bottom: 0, left: 0 }}>
          <defs>
            <pattern id="held-back" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
              <rect width="5" height="5" fill="var(--color-warn-soft)" />
              <rect width="3" height="5" fill={COLOURS.warn} />
            </pattern>
          </defs>
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="day" tickFormatter={shortDay} minTickGap={28} />
          <YAxis {...AXIS} width={36} allowDecimals={false} tickFormatter={formatCompact} />
          <Tooltip {...TOOLTIP} />
          {OUTCOMES.map((outcome) => (
            <Bar
              key={outcome}
              dataKey={outcome}
              name={OUTCOME_LABELS[outcome]}
              stackId="calls"
              fill={LOOKS[outcome].bar}
              isAnimationActive={false}
            />
          ))}
        </BarChart>
      </ChartFrame>
    </div>
  );
}
