import type { ReactNode } from "react";
import { formatNumber } from "@/lib/common/format";
import type { ScorePair } from "@/lib/core/delta/interval";

/** What the two sides of a comparison are called. */
export type Sides = Record<keyof ScorePair, string>;
export const WITH_AND_WITHOUT: Sides = { withSkill: "With", withoutSkill: "Without" };

const DOT = "size-2.5 rounded-full";
const HOLLOW = `${DOT} border-2 border-muted bg-surface`;
const FILLED = `${DOT} bg-accent`;
const ON_AXIS = "absolute top-1/2 -translate-1/2";
const GRID_LINES = [0, 25, 50, 75, 100];

/** Two scores on an axis from 0 to 100. `thin` evidence is drawn pale. */
export function Dumbbell({ pair, sides, thin }: { pair: ScorePair; sides: Sides; thin?: boolean }): ReactNode {
  const { withSkill, withoutSkill } = pair;
  const label = `${sides.withoutSkill} ${formatNumber(withoutSkill, 1)}, ${sides.withSkill} ${formatNumber(withSkill, 1)}, of 100`;
  return (
    <div
      role="img"
      aria-label={label}
      title={label}
      className={`relative mx-1.5 h-5 min-w-20 ${thin ? "opacity-45" : ""}`}
    >
      {GRID_LINES.map((at) => (
        <span key={at} className="absolute -inset-y-2 w-px bg-line" style={{ left: `${at}%` }} />
      ))}
      <span
        className={`absolute top-1/2 h-0.5 -translate-y-1/2 ${withSkill < withoutSkill ? "bg-fail" : "bg-accent"}`}
        style={{ left: `${Math.min(withSkill, withoutSkill)}%`, width: `${Math.abs(withSkill - withoutSkill)}%` }}
      />
      <span className={`${ON_AXIS} ${HOLLOW}`} style={{ left: `${withoutSkill}%` }} />
      <span className={`${ON_AXIS} ${FILLED}`} style={{ left: `${withSkill}%` }} />
    </div>
  );
}

export function DumbbellKey({ sides = WITH_AND_WITHOUT }: { sides?: Sides }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 text-xs text-muted">
      <span className={HOLLOW} /> {sides.withoutSkill}
      <span className={`ml-2 ${FILLED}`} /> {sides.withSkill}
    </span>
  );
}
