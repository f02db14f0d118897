import type { ReactNode } from "react";
import type { Progress } from "@/lib/evaluations/report/report-schema";

export function ProgressStrip({ progress }: { progress: Progress[] }): ReactNode {
  return (
    <ol
      aria-label="Stages"
      className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line sm:grid-cols-3 lg:grid-cols-6"
    >
      {progress.map(({ stage, done, total }) => (
        <li key={stage} className="bg-surface px-4 py-3">
          <p className="flex items-baseline justify-between gap-2">
            <span className="font-medium">{stage}</span>
            <span className="text-xs text-muted tabular-nums">{total > 0 ? `${done} of ${total}` : "skipped"}</span>
          </p>
          <div className="mt-2 h-1.5 overflow-clip rounded-full bg-sunken">
            <div
              className={`h-full transition-[width] ${done < total ? "bg-accent" : "bg-pass"}`}
              style={{ width: `${total > 0 ? Math.min(100, (100 * done) / total) : 0}%` }}
            />
          </div>
        </li>
      ))}
    </ol>
  );
}
