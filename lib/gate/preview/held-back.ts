import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { gateOf, servedVersion } from "@/lib/core/gate/gate";
import { deploymentFor } from "../deployments/find-deployment";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { mostRun, type SkillStanding, standingOf } from "../snapshot/skill-standing";
import type { KnownSkill } from "../snapshot/snapshot";
import { type Mover, withDigests } from "./preview-details";

export interface HeldBack {
  /** Held-back skills, the most run first: the gate cannot reach copies that are installed already. */
  held: { count: number; running: number; skills: Mover[] };
  /** Skills served in an older version, each with its newest. */
  pending: { count: number; skills: (SkillStanding & { version: string })[] };
}

const LISTED = 25;

export async function heldBack(db: Db, actor: Actor, name: string): Promise<HeldBack> {
  permit(actor, "curate");
  const gate = gateOf((await deploymentFor(db, actor, name)).policy);
  const held: KnownSkill[] = [];
  const pending: KnownSkill[] = [];
  for (const skill of (await currentSnapshot(db)).skills) {
    const served = skill && servedVersion(gate, skill);
    if (skill && served !== skill.versions[0]) (served ? pending : held).push(skill);
  }
  const { running, top } = await mostRun(db, held, LISTED);
  return {
    held: {
      count: held.length,
      running,
      skills: await withDigests(
        db,
        top.map(({ skill, ...recent }) => ({ ...standingOf(gate, skill), ...recent })),
      ),
    },
    pending: {
      count: pending.length,
      skills: await withDigests(
        db,
        pending.slice(0, LISTED).map((skill) => standingOf(gate, skill)),
      ),
    },
  };
}
