import type { ReactNode } from "react";
import { versionName } from "@/components/trials/view-form";
import { Link } from "@/components/ui/link";
import { formatPercent } from "@/lib/common/format";
import { rolloutPath } from "@/lib/gate/staging/find-rollouts";
import type { RunComparison } from "@/lib/rollouts/schemas";

const FACTOR_LABELS = { model: "Model", agent: "Agent", source: "Source", decidedBy: "Outcome given by" };

function when(version: string, period: RunComparison["periods"]["version"]): string {
  if (!period) return `${versionName(version)} has no outcome yet`;
  return `${versionName(version)} ran ${period.from === period.to ? `on ${period.from}` : `from ${period.from} to ${period.to}`}`;
}

/** Says whether the comparison is an experiment and, where it is not, what else could explain it. */
export function HowAssigned({ comparison, otherView }: { comparison: RunComparison; otherView: string }): ReactNode {
  const { version, against, randomised, hasRollout, rollout, periods, otherDifferences } = comparison;
  const rolloutLink = rollout && <Link href={rolloutPath(rollout)}>See the rollout in {rollout.deployment}</Link>;
  if (randomised)
    return (
      <p className="flex flex-wrap gap-x-3">
        <span>A rollout assigned these versions at random, and only the runs that it assigned count here.</span>
        {rolloutLink}
        <Link href={otherView}>Compare all their runs</Link>
      </p>
    );
  return (
    <div className="wrap-anywhere">
      <p>
        {hasRollout
          ? "These are all their runs, and not only those that a rollout assigned at random"
          : "The versions were not assigned at random"}
        , so something else may explain a difference. {when(version, periods.version)}, and{" "}
        {when(against, periods.against)}. {rolloutLink}
      </p>
      {otherDifferences.length > 0 && (
        <ul aria-label="What else differed" className="mt-1 list-disc pl-5">
          {otherDifferences.map(({ factor, value, ...shares }) => (
            <li key={`${factor} ${value}`}>
              {FACTOR_LABELS[factor]} <b className="font-medium">{value ?? "not given"}</b>:{" "}
              {formatPercent(shares.version)} of this version's outcomes, and {formatPercent(shares.against)} of the
              other's.
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
