import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { type Stat, Stats } from "@/components/ui/stats";
import { formatCompact, formatDuration, formatInterval, formatSigned, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { type Change, type DeltaFigures, headlineDelta, SATURATION } from "@/lib/core/delta/delta";
import { formatUsd, settlingAdvice } from "@/lib/core/delta/words";
import { DumbbellKey, type Sides } from "./dumbbell";
import { EffectTable } from "./effect-table";
import { VerdictBadge } from "./verdict-badge";

function changeStat(label: string, change: Change | null, format: (value: number) => string): Stat {
  if (!change) return { label, value: MISSING, hint: "Not reported on both sides" };
  const { withSkill, withoutSkill, delta, tasks } = change;
  return {
    label,
    value: withoutSkill > 0 ? `${formatSigned((100 * delta) / withoutSkill, 0)}%` : format(delta),
    hint: `${format(withoutSkill)} to ${format(withSkill)}, over ${plural(tasks, "task")}`,
  };
}

export function DeltaSummary({
  figures,
  title,
  sides,
}: {
  figures: DeltaFigures;
  title: string;
  sides: Sides;
}): ReactNode {
  const advice = settlingAdvice(figures);
  const measures = [
    figures.goalCompletion && { ...figures.goalCompletion, name: "Goal completion" },
    figures.instructionFollowing && { ...figures.instructionFollowing, name: "Instruction following" },
    { ...figures, saturated: false, name: "Overall" },
  ].filter((measure) => measure !== null);
  const delta = headlineDelta(figures);
  return (
    <>
      <Stats
        items={[
          {
            label: title,
            value: formatSigned(delta),
            hint: delta !== null && `95% interval ${formatInterval(figures.interval, { signed: true })}`,
          },
          {
            label: "Verdict",
            value: <VerdictBadge verdict={figures.verdict} />,
            hint: `${plural(figures.tasks, "task")}, ${plural(figures.trials, "trial")}`,
          },
          changeStat("Tokens a task", figures.totalTokens, formatCompact),
          changeStat("Time a task", figures.durationMs, formatDuration),
          changeStat("Cost a task", figures.costUsd, formatUsd),
        ]}
      />
      {figures.saturated && (
        <Notice tone="warn" title="These tasks are too easy to tell">
          Both sides score over {SATURATION}, which leaves little room for a difference. Harder tasks will say more than
          more of the same.
        </Notice>
      )}
      {advice && !figures.saturated && <Notice>{advice}</Notice>}
      <Card title="Measures" actions={<DumbbellKey sides={sides} />} flush>
        <EffectTable label="Measures" heading="Measure" name={(row) => row.name} rows={measures} sides={sides} />
      </Card>
    </>
  );
}
