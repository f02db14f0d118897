import type { ReactNode } from "react";
import { decideRolloutAction } from "@/app/_actions/deployments";
import { orNotFound, segment, viewer } from "@/app/_edge/viewer";
import { StateBadge } from "@/components/rollouts/badges";
import { NextCard } from "@/components/rollouts/next-card";
import { RunFigures, VerdictNotice } from "@/components/rollouts/run-figures";
import { Link, withQuery } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { formatTime } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { readRollout } from "@/lib/rollouts/list-rollouts";
import { openDeployment, orForbidden, titled } from "../../open-deployment";

export const generateMetadata = titled("Rollout");

export default async function RolloutPage(props: {
  params: Promise<{ name: string; id: string }>;
}): Promise<ReactNode> {
  const seen = await viewer("author");
  const { name, policy } = await openDeployment(seen, props);
  const rollout = await orForbidden(
    orNotFound(readRollout(seen.db, seen.actor, name, segment((await props.params).id))),
  );
  const { id, skill, version, against, state, offAssignment, unassigned, warnings } = rollout;
  const curates = can(seen.actor, "curate");
  return (
    <>
      <PageHeader
        title={
          <>
            Rollout of {skill} <StateBadge {...rollout} />
          </>
        }
        actions={
          <>
            <Link href={withQuery(skillPath(skill), { tab: "versions", rollout: id })} className="button">
              Diff, ratings and trials
            </Link>
            {curates && (
              <Link href={withQuery("/curate/audit", { subject: skill })} className="button">
                Audit trail
              </Link>
            )}
          </>
        }
      >
        Version <code>{shortDigest(version)}</code> against <code>{shortDigest(against)}</code> in{" "}
        {curates ? <Link href={`/deployments/${name}/rollouts`}>{name}</Link> : name}, begun on{" "}
        {formatTime(rollout.startedAt)} UTC
      </PageHeader>
      <VerdictNotice figures={rollout}>
        {state !== "running" && "These figures are as they stood when it stopped. "}
        {offAssignment > 0 && `Left out: ${plural(offAssignment, "run")} on the version that was not assigned. `}
        {unassigned > 0 &&
          !warnings.some(({ code }) => code === "unassigned") &&
          `Left out: ${plural(unassigned, "run")} with no machine or no deployment.`}
      </VerdictNotice>
      <RunFigures figures={rollout} />
      <NextCard rollout={rollout} days={policy.rolloutDays} decideAction={curates ? decideRolloutAction : undefined} />
    </>
  );
}
