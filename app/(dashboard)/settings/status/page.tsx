import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { BackupCard } from "@/components/maintenance/backup-card";
import { JobsCard } from "@/components/maintenance/jobs-card";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { Notice } from "@/components/ui/notice";
import { Stats } from "@/components/ui/stats";
import { currentDatabase } from "@/db/connection";
import { formatNumber, formatTime } from "@/lib/common/format";
import { formatBytes } from "@/lib/maintenance/format-bytes";
import { instanceStatus } from "@/lib/maintenance/status";
import { statusWarnings } from "@/lib/maintenance/status-warnings";

export const metadata: Metadata = { title: "Status" };

function moment(at: string | null | undefined): ReactNode {
  return <span className="text-lg/8">{at ? `${formatTime(at)} UTC` : "Never"}</span>;
}

export default async function StatusPage(): Promise<ReactNode> {
  const { actor, origin } = await viewer("administer");
  const status = await instanceStatus(currentDatabase(), actor);
  const { database, aggregation, lastBackup } = status;
  const storage = database.driver === "embedded" ? "Embedded" : `PostgreSQL ${database.version}`;
  return (
    <>
      {statusWarnings(status).map(({ title, advice }) => (
        <Notice key={title} tone="warn" title={title}>
          <p className="break-words">{advice}</p>
        </Notice>
      ))}
      <Stats
        items={[
          { label: "Release", value: status.version, hint: `Up since ${formatTime(status.startedAt)} UTC` },
          { label: "Database", value: formatBytes(database.bytes), hint: `${storage}, schema ${database.schema}` },
          { label: "Runs stored", value: formatNumber(status.runs), hint: `Skills: ${formatNumber(status.skills)}` },
          {
            label: "Last aggregation",
            value: moment(aggregation.at),
            hint: aggregation.waitingBatches
              ? `Batches waiting: ${formatNumber(aggregation.waitingBatches)}`
              : "Scores cover every run",
          },
          { label: "Last backup", value: moment(lastBackup?.at), hint: lastBackup && formatBytes(lastBackup.bytes) },
        ]}
      />
      <JobsCard jobs={status.jobs} />
      <div className="grid gap-4 md:grid-cols-2">
        <BackupCard status={status} />
        <Card title="Metrics" hint="In Prometheus's format, for an admin's key.">
          <CopyBlock text={`curl -H "Authorization: Bearer $SKILLGAUGE_KEY" ${origin}/api/v1/metrics`} />
        </Card>
      </div>
    </>
  );
}
