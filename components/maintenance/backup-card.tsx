import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import type { Status } from "@/lib/maintenance/api";

export function BackupCard({ status }: { status: Status }): ReactNode {
  const isNightly = status.jobs.some((job) => job.name === "nightly-backup");
  return (
    <Card
      title="Backups"
      hint={`${isNightly ? "One is made each night; copy them to another disk." : "None is made here unless you ask."} A backup holds password hashes and the instance's secrets.`}
      actions={
        <a className="button button-small" href="/api/v1/backup" download>
          Download a backup
        </a>
      }
    >
      <CopyBlock text="skillgauge backup skillgauge.backup" />
      {status.lastBackup?.file && (
        <p className="mt-3 break-all text-xs text-muted">The last went to {status.lastBackup.file}</p>
      )}
    </Card>
  );
}
