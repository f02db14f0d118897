import type { ReactNode } from "react";
import { applyAction, bindExceptionAction, previewAction, previewListAction } from "@/app/_actions/deployments";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { Tuner } from "@/components/deployments/tuner/tuner";
import { rowIdSchema } from "@/lib/common/parse";
import { listBatteries } from "@/lib/gate/battery/saved-batteries";
import { policyAt } from "@/lib/gate/deployments/policy-history";
import { thresholdSchema } from "@/lib/gate/deployments/policy-schema";
import { heldBack } from "@/lib/gate/preview/held-back";
import { previewWithReach } from "@/lib/machines/preview-reach";
import { type DeploymentParams, openDeployment, titled } from "./open-deployment";

export const generateMetadata = titled("Policy");

export default async function DeploymentPage(
  props: DeploymentParams & { searchParams: SearchParams },
): Promise<ReactNode> {
  const seen = await viewer("curate");
  const { db, actor } = seen;
  const deployment = await openDeployment(seen, props);
  const { name, revision, policy } = deployment;
  const query = await queryOf(props.searchParams);
  const batteries = await listBatteries(db, deployment);
  const battery = batteries.find((one) => one.name === query.battery)?.name;
  const minQuality = thresholdSchema.safeParse(query.minQuality).data;
  const preview = await previewWithReach(db, actor, name, { minQuality, battery }, true);
  const to = rowIdSchema.safeParse(query.revert).data;
  const revert = to ? { revision: to, policy: await orNotFound(policyAt(db, deployment, to)) } : undefined;
  return (
    <>
      <DeploymentHeader deployment={deployment} />
      <Tuner
        applyAction={applyAction}
        bindExceptionAction={bindExceptionAction}
        previewAction={previewAction}
        listAction={previewListAction}
        key={name}
        {...{ name, batteries, battery, preview, revert }}
        live={{ revision, policy }}
        heldBack={await heldBack(db, actor, name)}
      />
    </>
  );
}
