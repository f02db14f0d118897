import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import type { Profile } from "@/lib/core/gate/profile";
import { FILLS, Legend } from "../legend";

const BINS = 50;
const WIDTH = 1000 / BINS;

/** From the foot of a bar up. */
const PARTS = [
  { key: "staying", label: "Admitted", fill: FILLS.solid },
  { key: "entering", label: "Would enter", fill: FILLS.entering },
  { key: "leaving", label: "Would leave", fill: FILLS.leaving },
  { key: "under", label: "Under the threshold", fill: FILLS.grey },
  { key: "held", label: "Held by another rule", fill: FILLS.hollow },
] as const;

type Bin = Record<(typeof PARTS)[number]["key"], number> & { id: string; total: number };

interface Props {
  profile: Profile;
  /** In thousandths. */
  threshold: number;
}

function toBins({ profile, threshold }: Props): Bin[] {
  const bins = Array.from({ length: BINS }, (_, at): Bin => {
    const id = `${formatNumber((at * WIDTH) / 1000, 2)}–${formatNumber(((at + 1) * WIDTH) / 1000, 2)}`;
    return { id, staying: 0, entering: 0, leaving: 0, under: 0, held: 0, total: 0 };
  });
  for (const { ceiling, skills, skillsNow, otherwiseHeld, otherwiseHeldNow } of profile) {
    const bin = bins[Math.min(BINS - 1, Math.floor(ceiling / WIDTH))];
    if (!bin) continue;
    bin[ceiling >= threshold ? "staying" : "leaving"] += skillsNow;
    bin[ceiling >= threshold ? "entering" : "under"] += skills - skillsNow;
    bin.leaving += otherwiseHeldNow;
    bin.held += otherwiseHeld - otherwiseHeldNow;
    bin.total += skills + otherwiseHeld;
  }
  return bins;
}

/** Plain boxes rather than a chart library: it redraws on every move of the thumb, on the slider's own scale. */
export function Histogram({ live, safe, ...props }: Props & { live: number; safe: number | null }): ReactNode {
  const bins = toBins(props);
  const tallest = Math.max(1, ...bins.map((bin) => bin.total));
  return (
    <div role="img" aria-label="Skills by composite quality" className="relative h-44 border-b border-faint pt-11">
      <div className="absolute inset-y-0 right-0 bg-accent-soft/45" style={{ left: `${props.threshold / 10}%` }} />
      <div className="absolute inset-x-0 top-11 border-t pt-0.5 text-[11px] text-muted tabular-nums">
        {formatNumber(tallest)} {tallest === 1 ? "skill" : "skills"}
      </div>
      <div className="relative flex h-full">
        {bins.map((bin) => (
          <div
            key={bin.id}
            title={[
              `Composite ${bin.id}`,
              ...PARTS.filter(({ key }) => bin[key]).map(({ key, label }) => `${label}: ${formatNumber(bin[key])}`),
            ].join("\n")}
            className="flex min-w-0 flex-1 flex-col-reverse px-[0.5px] hover:bg-ink/5 sm:px-px"
          >
            {PARTS.map(
              ({ key, fill }) =>
                bin[key] > 0 && (
                  <div
                    key={key}
                    className={`min-h-0.75 last:rounded-t-xs ${fill}`}
                    style={{ height: `${(100 * bin[key]) / tallest}%` }}
                  />
                ),
            )}
          </div>
        ))}
      </div>
      {safe !== null && (
        <Marker
          at={safe * 1000}
          label={`loses no query: ${safe}`}
          className="top-5 border-dotted border-pass text-pass"
        />
      )}
      <Marker at={live} label={`live ${live / 1000}`} className="top-0 border-dashed border-muted text-muted" />
      <div
        className="pointer-events-none absolute top-0 -bottom-2 w-0.5 -translate-x-1/2 bg-accent"
        style={{ left: `${props.threshold / 10}%` }}
      />
    </div>
  );
}

function Marker({ at, label, className }: { at: number; label: string; className: string }): ReactNode {
  return (
    <div className={`pointer-events-none absolute bottom-0 border-l ${className}`} style={{ left: `${at / 10}%` }}>
      <span
        className={`absolute z-10 mx-0.5 whitespace-nowrap rounded-sm bg-surface px-1 text-[11px] font-medium tabular-nums ${at > 500 ? "right-0" : ""}`}
      >
        {label}
      </span>
    </div>
  );
}

export function HistogramKey(props: Props): ReactNode {
  const columns = PARTS.map(({ key, label }) => ({
    heading: label,
    figure: true,
    cell: (bin: Bin) => formatNumber(bin[key]),
  }));
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
      <Legend items={[...PARTS]} />
      <details className="min-w-0 text-xs open:w-full">
        <summary className="w-fit text-muted hover:text-ink">Show as a table</summary>
        <div className="mt-1 rounded-md border *:max-h-72">
          <Table
            label="Skills by composite"
            columns={[{ heading: "Composite", cell: (bin: Bin) => bin.id }, ...columns]}
            rows={toBins(props).filter((bin) => bin.total > 0)}
          />
        </div>
      </details>
    </div>
  );
}
