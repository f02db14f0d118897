import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { formatNumber, formatSigned, MISSING } from "@/lib/common/format";
import { VERDICT_WORDS } from "@/lib/core/delta/words";
import type { Moves } from "@/lib/uploads/schemas";

const fromTo = (before: number | null, after: number | null): string =>
  before === after ? formatNumber(after) : `${formatNumber(before)} → ${formatNumber(after)}`;

function deltaWords(delta: Moves["deltas"][number]["before"]): string {
  if (!delta) return MISSING;
  return [delta.delta !== null && formatSigned(delta.delta), VERDICT_WORDS[delta.verdict].toLowerCase()]
    .filter(Boolean)
    .join(" ");
}

export function MovesTable({ moves: { globalP90, scores, deltas } }: { moves: Moves }): ReactNode {
  if (scores.length + deltas.length === 0) return <p className="text-muted">None of today's scores or deltas moves.</p>;
  return (
    <div className="flex flex-col gap-2">
      {scores.length > 0 && (
        <div className="overflow-clip rounded-lg border">
          <DataTable
            name="scores"
            label="Scores that move"
            rows={scores}
            columns={[
              { heading: "Skill", value: (move) => move.id, className: "wrap-anywhere" },
              { heading: "Counted runs", value: (move) => fromTo(move.runsBefore, move.runsAfter), figure: true },
              { heading: "Score", value: (move) => fromTo(move.before, move.after), figure: true },
            ]}
          />
        </div>
      )}
      {deltas.length > 0 && (
        <div className="overflow-clip rounded-lg border">
          <DataTable
            name="deltas"
            label="Deltas that move"
            rows={deltas}
            columns={[
              { heading: "Skill", value: (move) => move.id, className: "min-w-28 wrap-anywhere" },
              {
                heading: "Tasks",
                value: (move) => fromTo(move.before?.tasks ?? 0, move.after?.tasks ?? 0),
                figure: true,
              },
              { heading: "Delta before", value: (move) => deltaWords(move.before), figure: true },
              { heading: "After", value: (move) => deltaWords(move.after), figure: true },
            ]}
          />
        </div>
      )}
      {globalP90.before !== globalP90.after && (
        <p className="text-xs text-muted">
          Global P90 of tokens: {fromTo(globalP90.before, globalP90.after)}. Every skill's token efficiency is measured
          against it.
        </p>
      )}
    </div>
  );
}
