import type { ReactNode } from "react";
import type { Progress } from "@/lib/evaluations/report/report-schema";

export function ProgressStrip({ progress }: { progress: Progress[] }): ReactNode {
  return (
    <ol aria-label="Stages" className="flex flex-wrap gap-px overflow-clip rounded-lg border bg-line">
      {progress.map(({ stage, done, total }) => (
        <li key={stage} className="flex-1 basis-2/5 bg-surface px-4 py-3 sm:basis-3/10 lg:basis-0">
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
