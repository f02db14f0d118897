"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, shortDay, TOOLTIP } from "@/components/charts/theme";
import { Card } from "@/components/ui/card";
import { formatDay, parseDay, WINDOW_DAYS, windowStart } from "@/lib/common/days";
import { formatCompact, formatNumber, formatTime } from "@/lib/common/format";
import type { DayOfUse } from "@/lib/runs/usage";

const PARTS = [
  { key: "byModel", label: "Chosen by the model", fill: COLOURS.accent },
  { key: "byUser", label: "Asked for by the user", fill: "url(#by-user)" },
  { key: "unsaid", label: "Not said by whom", fill: COLOURS.faint },
] as const;

interface Props {
  days: DayOfUse[];
  asOf: string;
  lastUsedAt: string | null;
}

export function UseCard({ days, asOf, lastUsedAt }: Props): ReactNode {
  const rows = days.map((row) => ({ ...row, unsaid: row.uses - row.byUser - row.byModel }));
  const byDay = new Map(rows.map((row) => [row.day, row]));
  const first = windowStart(parseDay(asOf) ?? 0);
  const data = Array.from({ length: WINDOW_DAYS }, (_, at) => formatDay(first + at)).map(
    (day) => byDay.get(day) ?? { day },
  );
  const parts = PARTS.map((part) => ({ ...part, total: rows.reduce((sum, row) => sum + row[part.key], 0) })).filter(
    ({ total }) => total > 0,
  );
  const table = {
    headings: ["Day", "Uses", ...parts.map(({ label }) => label)],
    rows: rows.map((row) => [row.day, formatNumber(row.uses), ...parts.map(({ key }) => formatNumber(row[key]))]),
  };
  const legend = (label: string): ReactNode => (
    <span className="text-xs text-muted">
      {label}: {formatNumber(parts.find((part) => part.label === label)?.total)}
    </span>
  );
  return (
    <Card title="Use" hint={`Trusted runs, with or without an outcome. The last was at ${formatTime(lastUsedAt)} UTC.`}>
      <ChartFrame label="Uses a day, by who invoked the skill" table={table} height={190}>
        <BarChart data={data} barCategoryGap="12%" margin={{ top: 8, right: 4, bottom: 0, left: 0 }}>
          <defs>
            <pattern id="by-user" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
              <rect width="4" height="4" fill={COLOURS.soft} />
              <rect width="1.5" height="4" fill={COLOURS.accent} />
            </pattern>
          </defs>
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="day" tickFormatter={shortDay} minTickGap={28} />
          <YAxis {...AXIS} width={36} allowDecimals={false} tickFormatter={formatCompact} />
          <Tooltip {...TOOLTIP} />
          <Legend iconType="square" iconSize={11} formatter={legend} />
          {parts.map(({ key, label, fill }) => (
            <Bar key={key} dataKey={key} name={label} stackId="uses" fill={fill} isAnimationActive={false} />
          ))}
        </BarChart>
      </ChartFrame>
    </Card>
  );
}
