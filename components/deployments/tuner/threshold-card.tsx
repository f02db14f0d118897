import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { describeChanges, describePreset, type Policy, PRESET_NAMES, presetPolicy } from "@/lib/core/gate/policy";
import { toThousandths } from "@/lib/core/quality/quality";
import { Histogram, HistogramKey } from "./histogram";
import { NumberInput } from "./number-input";
import type { Draft } from "./use-draft";

const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const KEY_STEPS: Record<string, number> = { ArrowLeft: -10, ArrowDown: -10, ArrowRight: 10, ArrowUp: 10 };

/** The thumb is 20px wide, and the chart is inset by half of that, so that the two share one scale. */
const SLIDER = `block h-8 w-full cursor-grab appearance-none bg-transparent active:cursor-grabbing
  [&::-webkit-slider-thumb]:size-5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full
  [&::-webkit-slider-thumb]:border-4 [&::-webkit-slider-thumb]:border-accent [&::-webkit-slider-thumb]:bg-surface [&::-webkit-slider-thumb]:shadow
  [&::-moz-range-thumb]:box-border [&::-moz-range-thumb]:size-5 [&::-moz-range-thumb]:rounded-full
  [&::-moz-range-thumb]:border-4 [&::-moz-range-thumb]:border-accent [&::-moz-range-thumb]:bg-surface`;

export function ThresholdCard({ draft }: { draft: Draft }): ReactNode {
  const { minQuality } = draft.policy;
  const { profile, highestSafeThreshold: safe } = draft.preview;
  const threshold = toThousandths(minQuality);
  const move = (value: number | null): void => draft.edit({ minQuality: Math.min(1, Math.max(0, value ?? 0)) });
  const choice = (label: string, change: Partial<Policy>, title?: string): ReactNode => (
    <button
      key={label}
      type="button"
      title={title}
      aria-pressed={describeChanges(draft.policy, { ...draft.policy, ...change }).length === 0}
      onClick={() => draft.edit(change)}
      className="button button-small aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
    >
      {label.charAt(0).toUpperCase() + label.slice(1)} <span className="tabular-nums">{change.minQuality}</span>
    </button>
  );
  return (
    <Card>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <div className="w-24">
          <NumberInput
            aria-label="Minimum quality, as a number"
            required
            min={0}
            max={1}
            step={0.01}
            value={minQuality}
            onValue={move}
            className="text-xl font-semibold"
          />
        </div>
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="font-semibold">Minimum quality</h2>
          <p className="text-xs text-muted">A preset sets the floors too. Nothing is saved until you apply.</p>
        </div>
        <div className="flex flex-wrap gap-1.5">
          {PRESET_NAMES.map((name) => choice(name, presetPolicy(name), describePreset(name)))}
          {safe !== null && choice("loses no query", { minQuality: safe })}
        </div>
      </div>
      <div className="mt-3 px-2.5">
        {profile.some((step) => step.skills > 0) ? (
          <Histogram
            profile={profile}
            threshold={threshold}
            live={toThousandths(draft.base.policy.minQuality)}
            safe={safe}
          />
        ) : (
          <EmptyState title="There are no skills to gate yet" command="skillgauge import ./skills" />
        )}
      </div>
      <div className="relative">
        <div className="absolute inset-x-2.5 top-3.25 h-1.5 rounded-full bg-line">
          <div className="ml-auto h-full rounded-full bg-accent" style={{ width: `${100 - threshold / 10}%` }} />
        </div>
        <input
          type="range"
          aria-label="Minimum quality"
          min={0}
          max={1}
          step={0.001}
          value={minQuality}
          className={`relative ${SLIDER}`}
          onChange={(event) => move(Math.round(event.target.valueAsNumber * 200) / 200)}
          onKeyDown={(event) => {
            const step = KEY_STEPS[event.key];
            if (!step) return;
            event.preventDefault();
            move((threshold + (event.shiftKey ? step / 10 : step)) / 1000);
          }}
        />
      </div>
      <div aria-hidden="true" className="mb-3 flex justify-between text-[11px] text-muted tabular-nums">
        {TICKS.map((tick) => (
          <span key={tick} className="w-5 text-center">
            {tick}
          </span>
        ))}
      </div>
      <HistogramKey profile={profile} threshold={threshold} />
    </Card>
  );
}
