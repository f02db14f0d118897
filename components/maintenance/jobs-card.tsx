import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { type Column, Table } from "@/components/ui/table";
import { formatNumber, formatTime } from "@/lib/common/format";
import type { JobStatus } from "@/lib/maintenance/api";

function scheduleOf({ cron }: JobStatus): string {
  if (!cron) return "When asked";
  if (cron === "* * * * *") return "Every minute";
  const [, minute, hour] = /^(\d+) (\d+|\*) \* \* \*$/.exec(cron) ?? [];
  if (!minute || !hour) return cron;
  const minutes = minute.padStart(2, "0");
  return hour === "*" ? `Hourly at :${minutes}` : `Daily at ${hour.padStart(2, "0")}:${minutes}`;
}

function stateOf(job: JobStatus): ReactNode {
  if (job.running > 0) return <Badge tone="accent">Running</Badge>;
  if (job.lastError) return <Badge tone="fail">Failed</Badge>;
  if (job.waiting > 0) return <Badge>Waiting</Badge>;
  return job.lastFinished ? <Badge tone="pass">Done</Badge> : <Badge>Idle</Badge>;
}

const COLUMNS: Column<JobStatus>[] = [
  { heading: "Job", cell: (job) => job.name, className: "whitespace-nowrap font-medium" },
  { heading: "State", cell: stateOf },
  { heading: "Schedule", cell: scheduleOf, className: "whitespace-nowrap" },
  {
    heading: "Last finished",
    cell: (job) => formatTime(job.lastFinished),
    className: "whitespace-nowrap tabular-nums",
  },
  { heading: "Waiting", cell: (job) => formatNumber(job.waiting), figure: true },
  { heading: "Failed", cell: (job) => formatNumber(job.failed), figure: true },
];

export function JobsCard({ jobs }: { jobs: JobStatus[] }): ReactNode {
  return (
    <Card title="Jobs" hint="Across all workers. Times are UTC." flush>
      <Table label="Jobs" columns={COLUMNS} rows={jobs} />
    </Card>
  );
}
