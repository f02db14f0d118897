import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatSigned, partsThatAddUp } from "@/lib/common/format";
import type { Movement } from "@/lib/core/score/movement";

const PARTS = {
  success: "Success rate",
  rating: "Ratings",
  tokens: "Its own tokens",
  drift: "Global P90 drift",
  rounding: "Rounding",
} as const;

export function MovementCard({ movement }: { movement: Movement | null }): ReactNode {
  if (!movement) {
    return (
      <Card title="Since last week">
        <p className="text-muted">It had no score seven days earlier, so there is nothing to compare.</p>
      </Card>
    );
  }
  const names = Object.keys(PARTS) as (keyof typeof PARTS)[];
  const written = partsThatAddUp(
    names.map((name) => movement[name]),
    movement.total,
    2,
  );
  const parts = names.map((name, at) => ({ label: PARTS[name], points: written[at] ?? 0 }));
  const scale = Math.max(1, ...parts.map(({ points }) => Math.abs(points)));
  const change =
    movement.total === 0 ? "No change" : `${movement.total > 0 ? "Up" : "Down"} ${Math.abs(movement.total)}`;
  return (
    <Card title={`${change} since last week`} hint="What moved the score, in points.">
      <ul className="flex flex-col gap-3">
        {parts.map(({ label, points }) => (
          <li key={label} className="grid grid-cols-[8rem_1fr_3.2rem] items-center gap-2">
            <span>{label}</span>
            <span aria-hidden="true" className="relative h-4">
              <span className="absolute -inset-y-1.5 left-1/2 border-l" />
              <span
                className={`absolute inset-y-0 ${points < 0 ? "right-1/2 rounded-l-sm" : "left-1/2 rounded-r-sm"} ${label === PARTS.rounding ? "bg-faint" : points < 0 ? "bg-fail/70" : "bg-pass/70"}`}
                style={{ width: `${(50 * Math.abs(points)) / scale}%` }}
              />
            </span>
            <span className="text-right tabular-nums">{formatSigned(points, 2)}</span>
          </li>
        ))}
      </ul>
      <p className="mt-4 text-xs text-muted">
        The global P90 follows every skill's runs, so its drift is not the author's doing.
      </p>
    </Card>
  );
}
