"use client";

import type { ReactNode } from "react";
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, LINE, shortDay, TOOLTIP } from "@/components/charts/theme";
import { formatDay, parseDay } from "@/lib/common/days";
import { formatInterval, formatSigned, MISSING } from "@/lib/common/format";
import type { DayStanding } from "@/lib/rollouts/schemas";

type Band = DayStanding["interval"];

const bandText = (band: Band): string => (band ? formatInterval(band, { signed: true, digits: 1 }) : MISSING);

/** The difference in success and its band, from the first day on which both versions have runs. */
export function DifferenceChart({ days }: { days: DayStanding[] }): ReactNode {
  const points = days.flatMap((one) => (one.difference === null ? [] : { ...one, at: parseDay(one.day) ?? 0 }));
  const widest = Math.max(...points.flatMap((one) => (one.interval ?? [one.difference ?? 0]).map(Math.abs)));
  const reach = [10, 20, 40, 60, 80].find((step) => widest <= step) ?? 100;
  const table = {
    headings: ["Day", "Difference, points", "95% interval", "Runs of this version", "Runs of the other"],
    rows: days
      .toReversed()
      .map(({ day, difference, interval, runs }) => [
        day,
        formatSigned(difference),
        bandText(interval),
        runs.version,
        runs.against,
      ]),
  };
  return (
    <ChartFrame label="Difference in success, in points, by day" height={280} table={table}>
      <ComposedChart data={points} margin={{ top: 8, right: 20, bottom: 0, left: 0 }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="at"
          type="number"
          domain={["dataMin", "dataMax"]}
          ticks={points.map(({ at }) => at)}
          tickFormatter={(at) => shortDay(formatDay(at))}
          minTickGap={40}
          height={22}
        />
        <YAxis
          {...AXIS}
          domain={[-reach, reach]}
          ticks={[-1, -0.5, 0, 0.5, 1].map((part) => part * reach)}
          tickFormatter={(value) => formatSigned(value, 0)}
          width={38}
        />
        <Tooltip
          {...TOOLTIP}
          labelFormatter={(at) => formatDay(Number(at))}
          formatter={(value) => (typeof value === "number" ? formatSigned(value) : bandText(value as Band))}
        />
        <Area
          dataKey="interval"
          name="95% interval"
          stroke="none"
          fill={COLOURS.accent}
          fillOpacity={0.15}
          activeDot={false}
          isAnimationActive={false}
        />
        <ReferenceLine y={0} stroke={COLOURS.muted} />
        <Line
          {...LINE}
          dataKey="difference"
          name="Difference"
          stroke={COLOURS.accent}
          dot={points.length < 3 && { r: 3 }}
        />
      </ComposedChart>
    </ChartFrame>
  );
}
