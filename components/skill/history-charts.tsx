"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, LINE, shortDay, TOOLTIP } from "@/components/charts/theme";
import { formatDay, parseDay } from "@/lib/common/days";
import { formatNumber } from "@/lib/common/format";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";
import type { History } from "@/lib/leaderboard/schemas";
import { labelsThatFit } from "./version-labels";

type Row = History["days"][number];

interface Props {
  days: Row[];
  marks: { day: string; label: string }[];
}

interface Series {
  label: string;
  ticks: number[];
  digits: number;
  value(row: Row): number | null;
  /** How many runs or ratings the value rests on. */
  weight(row: Row): number;
}

const runs = (row: Row): number => row.executionSampleSize;
const SCORE: Series = {
  label: "Score, 0 to 100",
  ticks: [0, 25, 50, 75, 100],
  digits: 0,
  value: (row) => row.executionScore,
  weight: runs,
};
const SUCCESS: Series = {
  label: "Success rate, %",
  ticks: [0, 50, 100],
  digits: 1,
  value: (row) => 100 * (row.successRate ?? 0),
  weight: runs,
};
const RATING: Series = {
  label: "Average rating, 1 to 5",
  ticks: [1, 3, 5],
  digits: 2,
  value: (row) => row.avgRating,
  weight: (row) => row.ratingCount,
};

/** Every day from the first to the last, so that a day with no window is a gap. */
function everyDay(days: Row[]): { day: string; row?: Row }[] {
  const byDay = new Map(days.map((row) => [parseDay(row.day) ?? 0, row]));
  const first = Math.min(...byDay.keys());
  return Array.from({ length: Math.max(...byDay.keys()) - first + 1 }, (_, i) => ({
    day: formatDay(first + i),
    row: byDay.get(first + i),
  }));
}

function HistoryChart({ days, marks, series, height }: Props & { series: Series; height: number }): ReactNode {
  const points = everyDay(days).map(({ day, row }) => {
    const value = row ? series.value(row) : null;
    return { day, value, firm: row && series.weight(row) >= PROVISIONAL_BELOW ? value : null };
  });
  const table = {
    headings: ["Day", series.label, "Rests on"],
    rows: days.toReversed().map((row) => [row.day, formatNumber(series.value(row), series.digits), series.weight(row)]),
  };
  const labels = labelsThatFit(
    series === SCORE ? marks : [],
    points.map(({ day }) => day),
  );
  const dot = points.length < 3 && { r: 3 };
  return (
    <div className="min-w-0">
      <h3 className="mb-1 text-xs font-medium text-muted">{series.label}</h3>
      <ChartFrame label={`${series.label}, by day`} height={height} table={table}>
        <LineChart data={points} margin={{ top: 8, right: 8, bottom: 0, left: 0 }}>
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="day" tickFormatter={shortDay} minTickGap={40} height={22} />
          <YAxis {...AXIS} domain={[series.ticks[0] ?? 0, series.ticks.at(-1) ?? 0]} ticks={series.ticks} width={30} />
          <Tooltip
            {...TOOLTIP}
            formatter={(value) => formatNumber(Number(value), series.digits)}
            labelFormatter={(day) =>
              [day, marks.find((mark) => mark.day === day)?.label].filter(Boolean).join(", version ")
            }
          />
          {marks
            .filter(({ day }) => day > (days[0]?.day ?? day))
            .map(({ day }) => (
              <ReferenceLine
                key={day}
                x={day}
                stroke={COLOURS.faint}
                strokeDasharray="3 3"
                label={
                  labels.has(day) ? { value: labels.get(day), position: "insideBottomRight", ...AXIS.tick } : undefined
                }
              />
            ))}
          <Line {...LINE} dataKey="value" name={series.label} stroke={COLOURS.accent} strokeOpacity={0.3} dot={dot} />
          <Line {...LINE} dataKey="firm" stroke={COLOURS.accent} tooltipType="none" activeDot={false} />
        </LineChart>
      </ChartFrame>
    </div>
  );
}

export function HistoryCharts(props: Props): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <HistoryChart {...props} series={SCORE} height={190} />
      <div className="grid gap-x-5 gap-y-3 sm:grid-cols-2">
        <HistoryChart {...props} series={SUCCESS} height={120} />
        <HistoryChart {...props} series={RATING} height={120} />
      </div>
    </div>
  );
}
