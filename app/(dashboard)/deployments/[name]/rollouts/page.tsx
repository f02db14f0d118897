import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { RolloutTable } from "@/components/rollouts/rollout-table";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { formatPercent } from "@/lib/common/format";
import { listRollouts } from "@/lib/rollouts/list-rollouts";
import { type DeploymentParams, openDeployment, titled } from "../open-deployment";

export const generateMetadata = titled("Rollouts");

export default async function RolloutsPage(props: DeploymentParams): Promise<ReactNode> {
  const seen = await viewer("curate");
  const deployment = await openDeployment(seen, props);
  const { rollouts } = await listRollouts(seen.db, seen.actor, deployment.name);
  const share = deployment.policy.rolloutShare;
  return (
    <>
      <DeploymentHeader deployment={deployment} />
      <Card
        flush
        title="New versions against proven ones"
        hint={
          share === null
            ? "Rollouts are off here: a new version that passes the gate replaces the old one at once."
            : `A version that would replace a served one first goes to ${formatPercent(share)} of machine-days and MCP runs.`
        }
        actions={
          <Link href={`/deployments/${deployment.name}#rollouts`} className="button button-small">
            {share === null ? "Set a share" : "Change the share"}
          </Link>
        }
      >
        {rollouts.length > 0 ? (
          <RolloutTable rollouts={rollouts} />
        ) : (
          <EmptyState title="No rollout yet">
            With a share set, one starts when a new version of a served skill passes the gate and has any approval that
            the feed needs.
          </EmptyState>
        )}
      </Card>
    </>
  );
}
