import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { formatPercent } from "@/lib/common/format";
import { rolloutPath } from "@/lib/gate/staging/find-rollouts";
import { openRolloutsOf } from "@/lib/rollouts/list-rollouts";

/** Tells a skill's authors why not everyone has its newest version. */
export async function OpenRollouts({ db, actor, skill }: SkillTabProps): Promise<ReactNode> {
  if (!can(actor, "author", skill.owner)) return null;
  return (await openRolloutsOf(db, actor, skill)).map(({ id, deployment, version, share, state }) => (
    <Notice key={id} tone={state === "running" ? "accent" : "warn"}>
      Version <code>{shortDigest(version)}</code>{" "}
      {state === "running" ? `is being tried on ${formatPercent(share)} of the work` : "was rolled back"} in{" "}
      {deployment}. <Link href={rolloutPath({ deployment, id })}>See the rollout</Link>
    </Notice>
  ));
}
