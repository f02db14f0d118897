import { memo, type ReactNode, useMemo } from "react";
import { Area, AreaChart, CartesianGrid, ReferenceDot, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID, LINE, TOOLTIP } from "@/components/charts/theme";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { type Profile, standingAt } from "@/lib/core/gate/profile";
import { toThousandths } from "@/lib/core/quality/quality";

function pointAt(profile: Profile, threshold: number): { threshold: number; share: number; calls: number } {
  const { calls, callsServed } = standingAt(profile, threshold);
  return { threshold: threshold / 1000, share: callsServed / (calls || 1), calls: callsServed };
}

export const ServedCurve = memo(function ServedCurve({
  profile,
  minQuality,
}: {
  profile: Profile;
  minQuality: number;
}): ReactNode {
  const points = useMemo(() => {
    const drops = profile.filter((step) => step.calls > 0 && step.ceiling >= 0);
    const thresholds = new Set([
      ...Array.from({ length: 21 }, (_, at) => at * 50),
      ...drops.map((step) => step.ceiling),
    ]);
    return [...thresholds]
      .sort((a, b) => a - b)
      .map((threshold) => pointAt(drops.concat(profile.filter((step) => step.ceiling < 0)), threshold));
  }, [profile]);
  const rows = points.map(({ threshold, share, calls }) => [
    formatNumber(threshold, 3),
    formatPercent(share, 1),
    formatNumber(calls),
  ]);
  return (
    <ChartFrame
      label="Share of calls that get a skill, by threshold"
      height={190}
      table={{ headings: ["Threshold", "Share served", "Calls served"], rows }}
    >
      <AreaChart data={points} margin={{ top: 10, right: 10, bottom: 0, left: 0 }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="threshold"
          type="number"
          domain={[0, 1]}
          ticks={[0, 0.2, 0.4, 0.6, 0.8, 1]}
          height={34}
          label={{ value: "Minimum quality", position: "insideBottom", fill: COLOURS.muted, fontSize: 11 }}
        />
        <YAxis
          {...AXIS}
          domain={[0, 1]}
          ticks={[0, 0.5, 1]}
          width={40}
          tickFormatter={(share: number) => formatPercent(share)}
        />
        <Tooltip
          {...TOOLTIP}
          labelFormatter={(threshold) => `Threshold ${threshold}`}
          formatter={(share) => [formatPercent(Number(share), 1), "Calls with a skill"]}
        />
        {/* A threshold equal to a ceiling still passes, so each drop comes just after its point. */}
        <Area {...LINE} type="stepBefore" dataKey="share" stroke={COLOURS.accent} fill={COLOURS.soft} />
        <ReferenceLine x={minQuality} stroke={COLOURS.accent} />
        <ReferenceDot
          x={minQuality}
          y={pointAt(profile, toThousandths(minQuality)).share}
          r={4}
          fill={COLOURS.accent}
          stroke="var(--color-surface)"
        />
      </AreaChart>
    </ChartFrame>
  );
});
