import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { formatDuration, formatNumber, formatTime, MISSING } from "@/lib/common/format";
import type { RecentRun } from "@/lib/runs/recent-runs";

function Outcome({ run }: { run: RecentRun }): ReactNode {
  return (
    <span className="flex gap-1">
      {run.success === null ? (
        <Badge>{run.interrupted ? "interrupted" : "unknown"}</Badge>
      ) : (
        <Badge tone={run.success ? "pass" : "fail"}>{run.success ? "pass" : "fail"}</Badge>
      )}
      {run.decider === "check" && <Badge tone="accent">verified</Badge>}
      {run.decider === "judge" && run.success !== null && <Badge>by a judge</Badge>}
      {!run.trusted && <Badge tone="warn">untrusted</Badge>}
    </span>
  );
}

export function RecentRunsCard({ runs }: { runs: RecentRun[] }): ReactNode {
  return (
    <Card title="Recent runs" flush>
      <Table
        label="Recent runs"
        rows={runs}
        columns={[
          { heading: "Time (UTC)", cell: (run) => formatTime(run.at), className: "whitespace-nowrap" },
          { heading: "Outcome", cell: (run) => <Outcome run={run} /> },
          { heading: "Source", cell: (run) => run.source },
          { heading: "Model", cell: (run) => run.model ?? MISSING, className: "max-w-64 truncate" },
          { heading: "Own tokens", cell: (run) => formatNumber(run.tokens), figure: true },
          { heading: "Billed", cell: (run) => formatNumber(run.billedTokens), figure: true },
          { heading: "Duration", cell: (run) => formatDuration(run.durationMs), figure: true },
          {
            heading: "Rating",
            cell: (run) => (run.skipped ? "skipped" : run.rating ? `${run.rating}/5` : MISSING),
            figure: true,
          },
        ]}
      />
    </Card>
  );
}
