import type { ReactNode } from "react";
import type { FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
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
      {disputes.length === 0 && <p className="px-4 pb-4 text-muted">No dispute is open.</p>}
      {disputes.map(({ finding, ...dispute }) => (
        <div key={`${dispute.versionId} ${finding.fingerprint}`} className="flex flex-col gap-1.5 border-t px-4 py-3">
          <Link href={versionHref(dispute, "quality")} className="link w-fit font-medium wrap-anywhere">
            {dispute.slug}
          </Link>
          <FindingSummary finding={finding} version={dispute} />
          <p className="border-l-2 pl-2 wrap-anywhere">
            <span className="text-muted">{dispute.disputedBy}:</span> {dispute.dispute}
          </p>
          <FindingForm
            findingAction={findingAction}
            versionId={dispute.versionId}
            fingerprint={finding.fingerprint}
            curates
          />
        </div>
      ))}
    </Card>
  );
}
