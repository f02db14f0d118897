import { parse } from "@/lib/common/parse";
import type { Policy } from "@/lib/core/gate/policy";
import { changedPolicy } from "@/lib/gate/deployments/changed-policy";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { type Preview, previewPolicy, previewSchema } from "@/lib/gate/preview/preview-policy";
import { digestsOn, perList, readFleet } from "./fleet";
import { isHeld, verdictsOn } from "./verdicts";

export interface Reach {
  /** The machines that follow the deployment, and those of them on which the change would alter something. */
  machines: { following: number; touched: number };
}

/** A preview of a policy, with how many machines it would touch. */
export async function previewWithReach(
  ...[db, actor, name, input, forPage]: Parameters<typeof previewPolicy>
): Promise<Preview & Reach> {
  const preview = await previewPolicy(db, actor, name, input, forPage);
  const deployment = await deploymentFor(db, actor, name);
  const fleet = await readFleet(db, deployment.id);
  const following = fleet.length;
  const { leaving, entering, replaced, handedOver } = preview.counts;
  if (following === 0 || leaving + entering + replaced + handedOver > 0)
    return { ...preview, machines: { following, touched: following } };
  const treatment = async (policy: Policy): Promise<(digest: string) => string> => {
    const verdicts = await verdictsOn(db, policy, digestsOn(fleet, ["own"]), deployment);
    return (digest) => (isHeld(policy, verdicts.get(digest)) ? policy.enforce : "off");
  };
  const [before, after] = [
    await treatment(deployment.policy),
    await treatment(await changedPolicy(db, deployment.policy, parse(previewSchema, input))),
  ];
  const isTouched = perList((skills) => skills.some(({ digest }) => before(digest) !== after(digest)));
  return { ...preview, machines: { following, touched: fleet.filter(({ own }) => own && isTouched(own)).length } };
}
