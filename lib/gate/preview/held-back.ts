import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { FIRST_PAGE, type ListPage, type ListQuery } from "@/lib/common/list";
import { explainPending } from "@/lib/core/gate/explain";
import { servedVersion } from "@/lib/core/gate/gate";
import { deploymentFor } from "../deployments/find-deployment";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { type SkillStanding, standingOf } from "../snapshot/skill-standing";
import type { KnownSkill } from "../snapshot/snapshot";
import { liveGate } from "../staging/live-gate";
import { type Mover, moversPage } from "./preview-details";

export interface HeldBack {
  /** Held-back skills, the most run first: the gate cannot reach copies that are installed already. */
  held: ListPage<Mover> & { running: number };
  /** Skills served in an older version, each with its newest. */
  pending: ListPage<Mover>;
}

export async function heldBack(db: Db, actor: Actor, name: string, query: ListQuery = FIRST_PAGE): Promise<HeldBack> {
  permit(actor, "curate");
  const [deployment, snapshot] = [await deploymentFor(db, actor, name), await currentSnapshot(db)];
  const gate = await liveGate(db, deployment, snapshot);
  const held: KnownSkill[] = [];
  const pending: KnownSkill[] = [];
  for (const skill of snapshot.skills) {
    const served = skill && servedVersion(gate, skill);
    if (skill && served !== skill.versions[0]) (served ? pending : held).push(skill);
  }
  const standing = (skill: KnownSkill): SkillStanding => ({
    ...standingOf(gate, skill),
    hold: explainPending(gate, skill),
  });
  return { held: await moversPage(db, held, standing, query), pending: await moversPage(db, pending, standing, query) };
}
