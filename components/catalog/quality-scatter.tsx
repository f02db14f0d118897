"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { CartesianGrid, Legend, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { ChartFrame } from "@/components/charts/chart-frame";
import { AXIS, COLOURS, GRID } from "@/components/charts/theme";
import type { RatedResult } from "@/lib/catalog/views/quality-against-results";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";

const LABEL = { fill: COLOURS.muted, fontSize: 11 };

const SERIES = [
  {
    name: `${PROVISIONAL_BELOW} runs or more`,
    shape: "circle",
    fill: COLOURS.accent,
    holds: (result: RatedResult) => result.runs >= PROVISIONAL_BELOW && !result.stale,
  },
  {
    name: "Provisional",
    shape: "diamond",
    fill: COLOURS.faint,
    holds: (result: RatedResult) => result.runs < PROVISIONAL_BELOW,
  },
  { name: "Looks stale", shape: "triangle", fill: COLOURS.fail, holds: (result: RatedResult) => result.stale },
] as const;

function Tip({ payload }: { payload?: { payload: RatedResult }[] }): ReactNode {
  const result = payload?.[0]?.payload;
  if (!result) return null;
  return (
    <div className="rounded-md border bg-surface px-2.5 py-2 text-xs">
      <p className="font-semibold">{result.slug}</p>
      Composite {formatNumber(result.composite, 3)}, score {result.score} over {plural(result.runs, "run")}
    </div>
  );
}

export function QualityScatter({ results }: { results: RatedResult[] }): ReactNode {
  const router = useRouter();
  const lowest = Math.min(4, Math.floor(Math.min(...results.map(({ composite }) => composite)) * 10));
  const ticks = Array.from({ length: 11 - lowest }, (_, step) => (lowest + step) / 10);
  const table = {
    headings: ["Skill", "Composite", "Score", "Runs"],
    rows: results.map(({ slug, composite, score, runs }) => [slug, formatNumber(composite, 3), score, runs]),
  };
  return (
    <ChartFrame label="Execution score, 0 to 100, against composite quality, 0 to 1" height={380} table={table}>
      <ScatterChart margin={{ top: 8, right: 12, bottom: 16, left: 0 }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="composite"
          domain={[lowest / 10, 1]}
          ticks={ticks}
          label={{ ...LABEL, value: "Composite", position: "bottom", offset: -2 }}
        />
        <YAxis
          {...AXIS}
          type="number"
          dataKey="score"
          domain={[0, 100]}
          width={46}
          label={{ ...LABEL, value: "Execution score", angle: -90, dx: -14 }}
        />
        <Tooltip content={<Tip />} isAnimationActive={false} cursor={false} />
        <Legend
          verticalAlign="top"
          wrapperStyle={{ paddingBottom: 12 }}
          iconSize={9}
          formatter={(name) => <span className="text-xs text-muted">{name}</span>}
        />
        {SERIES.map(({ holds, ...series }) => (
          <Scatter
            key={series.name}
            {...series}
            legendType={series.shape}
            data={results.filter(holds)}
            fillOpacity={0.85}
            cursor="pointer"
            isAnimationActive={false}
            onClick={({ payload }) => router.push(`${skillPath(payload.slug)}?tab=quality`)}
          />
        ))}
      </ScatterChart>
    </ChartFrame>
  );
}
