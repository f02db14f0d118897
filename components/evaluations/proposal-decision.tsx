import type { ReactNode } from "react";
import { versionHref } from "@/components/catalog/labels";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import type { ImprovementReport } from "@/lib/evaluations/improve/report";
import { proposalWords } from "@/lib/evaluations/improve/words";

const ROW = "flex flex-wrap items-end gap-3";

export interface DecisionProps {
  id: number;
  report: ImprovementReport;
  decide: FormAction;
  curates: boolean;
}

export function ProposalDecision({
  id,
  report: { proposal, skill, withdrawn },
  decide,
  curates,
}: DecisionProps): ReactNode {
  if (!proposal || (withdrawn && proposal.state === "waiting")) return null;
  const { state, version } = proposal;
  return (
    <div className="flex flex-col gap-3 border-t px-4 py-3">
      <p role="status" className="wrap-anywhere">
        {proposalWords(proposal)}{" "}
        {version && <Link href={versionHref({ slug: skill, digest: version }, "quality")}>See the version</Link>}
      </p>
      <div className="flex flex-wrap items-end justify-between gap-3 empty:hidden">
        {(state === "waiting" || (state === "rejected" && curates && !withdrawn)) && (
          <ActionForm
            key={state}
            action={decide}
            submit={state === "waiting" ? "Accept" : "Accept after all"}
            hidden={{ id, decision: "accepted" }}
            buttonClass={state === "waiting" ? undefined : "button"}
            className={ROW}
          />
        )}
        {state === "waiting" && (
          <ActionForm
            action={decide}
            submit="Reject"
            hidden={{ id, decision: "rejected" }}
            buttonClass="button"
            className={ROW}
          >
            <TextField label="Why not (optional)" name="reason" />
          </ActionForm>
        )}
      </div>
    </div>
  );
}
