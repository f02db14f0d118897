import type { ReactNode } from "react";
import type { FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Version } from "@/lib/catalog/versions";
import type { FindingReview } from "@/lib/catalog/views/version-quality";
import { plural } from "@/lib/common/text";
import type { Finding } from "@/lib/quality/evaluator/score";
import { FindingForm } from "./finding-form";
import { FindingSummary } from "./finding-summary";

interface Props {
  actor: Actor;
  version: Version;
  findings: Finding[];
  reviews: FindingReview[];
  findingAction: FormAction;
}

export function FindingList({ actor, version, findings, reviews, findingAction }: Props): ReactNode {
  const curates = can(actor, "curate");
  return (
    <Card
      title={findings.length > 0 ? plural(findings.length, "finding") : "No findings"}
      hint="From rules that read the files and run nothing. They are heuristics, not a security scan."
      flush
    >
      <ul className="pb-1.5">
        {findings.map((finding) => {
          const review = reviews.find(({ fingerprint }) => fingerprint === finding.fingerprint);
          const mayAnswer = curates || (can(actor, "author", version.owner) && !review);
          return (
            <li key={finding.fingerprint} className="flex flex-col gap-1 border-t px-4 py-3">
              <FindingSummary finding={finding} version={version} />
              {review?.dispute && (
                <p className="border-l-2 pl-2 text-xs wrap-anywhere">Disputed by its author: {review.dispute}</p>
              )}
              {review?.decision && (
                <p className="border-l-2 pl-2 text-xs wrap-anywhere">
                  A curator {review.decision} it for this version: {review.reason}
                </p>
              )}
              {mayAnswer && (
                <details className="text-xs">
                  <summary className="w-fit py-1 text-muted hover:text-ink">
                    {curates ? "Waive or uphold" : "Dispute"}
                  </summary>
                  <FindingForm
                    findingAction={findingAction}
                    versionId={version.id}
                    fingerprint={finding.fingerprint}
                    curates={curates}
                  />
                </details>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
