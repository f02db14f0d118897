import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { SYSTEM } from "@/lib/accounts/actor";
import { formatPercent, formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { rolloutPath } from "@/lib/gate/staging/find-rollouts";
import { type Choice, choicesFor, type RolloutDetails } from "@/lib/rollouts/schemas";

interface Props {
  rollout: RolloutDetails;
  /** The policy's `rolloutDays`. */
  days: number;
  /** For a curator. */
  decideAction?: FormAction;
}

function whatHappens({ state, overdue, heldBack, share, dueAt }: RolloutDetails): string {
  if (state === "promoted") return "It was made the proven version, against which later ones are tried.";
  if (state === "ended")
    return "Its runs are no longer counted. If this version is next in line again, a new rollout starts.";
  if (state === "rolled_back")
    return heldBack
      ? "This version stays back until a curator says otherwise. A mended version gets a rollout of its own."
      : "A curator has since lifted the hold on this version.";
  if (share === 0) return "Its share is 0, so nobody gets this version until a curator promotes it.";
  const test = `${formatPercent(share)} of machine-days and MCP runs get the new version. If it proves better it is promoted, and if worse it is rolled back, automatically.`;
  return overdue
    ? `Its time ran out on ${formatTime(dueAt)} UTC with no verdict, so a curator is asked to decide. Until then it goes on. ${test}`
    : `${test} With no verdict by ${formatTime(dueAt)} UTC, a curator is asked.`;
}

export function NextCard({ rollout, days, decideAction }: Props): ReactNode {
  const { id, deployment, state, decidedBy, reason, closedAt, laterRollout } = rollout;
  const labels: Record<Choice, string> = {
    promote: "Promote it for everyone",
    roll_back: "Roll it back",
    extend: `Give it ${plural(days, "more day")}`,
    retry: "Let it try again",
  };
  return (
    <Card title="What happens next">
      <div className="flex flex-col gap-3">
        {laterRollout === null ? (
          <p>{whatHappens(rollout)}</p>
        ) : (
          <p>
            This version has <Link href={rolloutPath({ deployment, id: laterRollout })}>a later rollout</Link>, where it
            is decided.
          </p>
        )}
        {closedAt && (
          <p className="text-muted wrap-anywhere">
            It stopped on {formatTime(closedAt)} UTC.{" "}
            {decidedBy === SYSTEM.label ? reason : `The last decision was by ${decidedBy}: “${reason}”`}
          </p>
        )}
        {decideAction && laterRollout === null && (
          <ActionForm
            action={decideAction}
            hidden={{ name: deployment, id, state }}
            submit="Decide"
            className="flex flex-wrap items-end gap-3 border-t pt-3"
          >
            <SelectField
              key={choicesFor(rollout).join()}
              label="Decision"
              name="action"
              required
              options={[["", "Choose…"], ...choicesFor(rollout).map((choice) => [choice, labels[choice]] as const)]}
            />
            <TextField label="Reason" name="reason" required maxLength={1000} className="flex-1 basis-56" />
          </ActionForm>
        )}
      </div>
    </Card>
  );
}
