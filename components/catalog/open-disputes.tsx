import type { ReactNode } from "react";
import type { FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { shortDigest } from "@/lib/catalog/versions";
import type { Dispute } from "@/lib/catalog/views/review-queue";
import { FindingForm } from "./finding-form";
import { FindingSummary } from "./finding-summary";
import { versionHref } from "./labels";

export function OpenDisputes({
  disputes,
  findingAction,
}: {
  disputes: Dispute[];
  findingAction: FormAction;
}): ReactNode {
  return (
    <Card title="Disputed findings" hint="Oldest first. A waiver gives the points back, for that version only." flush>
      {disputes.length === 0 ? (
        <p className="px-4 pb-4 text-muted">No dispute is open.</p>
      ) : (
        <DataTable
          label="Disputed findings"
          name="disputes"
          rows={disputes}
          columns={[
            {
              heading: "Skill",
              value: ({ slug }) => slug,
              cell: (dispute) => <Disputed {...{ dispute, findingAction }} />,
            },
            { heading: "Version", hidden: true, value: ({ digest }) => digest },
            {
              heading: "Finding",
              hidden: true,
              value: ({ finding }) => `${finding.file}:${finding.line} ${finding.message}`,
            },
            { heading: "Disputed by", hidden: true, value: ({ disputedBy }) => disputedBy },
            { heading: "Because", hidden: true, value: ({ dispute }) => dispute },
          ]}
        />
      )}
    </Card>
  );
}

function Disputed({ dispute, findingAction }: { dispute: Dispute; findingAction: FormAction }): ReactNode {
  const { finding, versionId } = dispute;
  return (
    <div key={`${versionId} ${finding.fingerprint}`} className="flex flex-col gap-1.5 py-1">
      <p className="wrap-anywhere">
        <Link href={versionHref(dispute, "quality")} className="link font-medium">
          {dispute.slug}, version {shortDigest(dispute.digest)}
        </Link>{" "}
        <Badge>{dispute.isNewest ? "the newest" : "an earlier version"}</Badge>
      </p>
      <FindingSummary finding={finding} version={dispute} />
      <p className="border-l-2 pl-2 wrap-anywhere">
        <span className="text-muted">{dispute.disputedBy}:</span> {dispute.dispute}
      </p>
      <FindingForm findingAction={findingAction} versionId={versionId} fingerprint={finding.fingerprint} curates />
    </div>
  );
}
