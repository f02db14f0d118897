import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { pickVersion, type Version, versionsOf } from "@/lib/catalog/versions";
import { explainHold } from "@/lib/core/gate/explain";
import { gateOf } from "@/lib/core/gate/gate";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import type { SkillRef } from "@/lib/skills/skill";
import { currentCatalog } from "../snapshot/current-snapshot";
import { versionFeedPath } from "./addresses";
import { feedName } from "./archive";
import { type Packaged, packaged } from "./packaged";

/** Only the rules that hold in every deployment. */
const LOWEST_GATE = gateOf({ ...DEFAULT_POLICY, minQuality: 0 });

export type InstallOffer = { version?: Version } & ({ path: string } | { refusal: string });

/** The address that installs one rated version of a skill, by default its newest, or why there is none. */
export async function installOffer(db: Db, actor: Actor, skill: SkillRef, digest?: string): Promise<InstallOffer> {
  permit(actor, "read");
  const versions = await versionsOf(db, skill.id);
  const version = pickVersion(versions, digest) ?? versions[0];
  if (!version) return { refusal: "It is known only from logs: its files have not been imported." };
  const entry = await installable(db, version);
  return "refusal" in entry ? { version, ...entry } : { version, path: await versionFeedPath(db, version.id) };
}

/** Asked again on every install, so a command copied earlier stops working once its version is blocked. */
export async function installable(db: Db, version: Version): Promise<Packaged | { refusal: string }> {
  const skill = (await currentCatalog(db)).skills[version.skillId];
  const known = skill?.versions.find(({ id }) => id === version.id);
  if (!skill || !known) return { refusal: "It has been retired." };
  const hold = explainHold(LOWEST_GATE, skill, known);
  if (hold) return { refusal: `${hold.message}.` };
  if (!version.hasFiles) return { refusal: "It came from a catalog entry, which has no files." };
  const [entry] = await packaged(db, [{ id: skill.id, name: feedName(skill.id), versionId: version.id }]);
  return entry?.problem ? { refusal: entry.problem } : (entry as Packaged);
}
