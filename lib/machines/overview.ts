import { and, count, desc, eq, isNotNull, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { executions } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import type { Actor } from "@/lib/accounts/actor";
import { requireVersion, versionsOf } from "@/lib/catalog/versions";
import { compareCodePoints } from "@/lib/common/text";
import { ALL_VERSIONS, DEFAULT_POLICY } from "@/lib/core/gate/policy";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";
import { shortName } from "@/lib/runs/transcripts/run-id";
import { digestsOn, type FleetMachine, perList } from "./fleet";
import { describeFleet, visibleFleet } from "./list-machines";
import type { ListedMachine } from "./schemas";
import { verdictsOn } from "./verdicts";

export const USES_SEARCHED = 10_000;

export interface BanProgress {
  deployment: string;
  skill: string;
  /** A digest, or `all`. */
  version: string;
  reason: string;
  gone: number;
  machines: number;
  /** Whether the policy also turns off copies that people installed themselves. */
  enforced: boolean;
}

export interface UnknownSkill {
  name: string;
  /** Those that have it installed, of the machines that follow a deployment. */
  machines: number;
  uses: number;
}

async function banProgress(db: Db, { id, name, policy }: Deployment, all: FleetMachine[]): Promise<BanProgress[]> {
  const [fleet, progress] = [all.filter(({ deploymentId }) => deploymentId === id), [] as BanProgress[]];
  for (const { action, versionId, version, reason } of fleet.length > 0 ? policy.exceptions : []) {
    if (action !== "block") continue;
    const named = await requireVersion(db, versionId);
    const banned = new Set(
      (version === ALL_VERSIONS ? await versionsOf(db, named.skillId) : [named]).map(({ digest }) => digest),
    );
    const holds = perList((installed) => installed.some(({ digest, off }) => !off && banned.has(digest)));
    const gone = fleet.filter(({ synced, own }) => synced && own && !holds(synced) && !holds(own)).length;
    progress.push({
      deployment: name,
      skill: named.slug,
      version,
      reason,
      gone,
      machines: fleet.length,
      enforced: policy.enforce === "block",
    });
  }
  return progress;
}

/** Installed files that match no version, and skills that hooks saw in use and that have no files here. */
async function unknownSkills(db: Db, fleet: FleetMachine[]): Promise<UnknownSkill[]> {
  const known = await verdictsOn(db, DEFAULT_POLICY, digestsOn(fleet, ["own"]));
  const byName = new Map<string, UnknownSkill>();
  const entry = (name: string): UnknownSkill => {
    if (!byName.has(shortName(name))) byName.set(shortName(name), { name, machines: 0, uses: 0 });
    return byName.get(shortName(name)) as UnknownSkill;
  };
  const lacking = perList(
    (installed) => new Set(installed.filter(({ digest }) => !known.has(digest)).map(({ name }) => entry(name))),
  );
  for (const { own } of fleet) for (const skill of own ? lacking(own) : []) skill.machines++;
  const latest = db
    .select({ skillId: executions.skillId })
    .from(executions)
    .where(and(isNotNull(executions.asked), eq(executions.trusted, true)))
    .orderBy(desc(executions.at))
    .limit(USES_SEARCHED)
    .as("latest");
  const used = await db
    .select({ name: skills.nameKey, uses: count() })
    .from(latest)
    .innerJoin(skills, eq(skills.id, latest.skillId))
    .where(isNull(skills.latestVersionId))
    .groupBy(skills.nameKey);
  for (const { name, uses } of used) entry(name).uses += uses;
  return [...byName.values()].sort(
    (a, b) => b.uses - a.uses || b.machines - a.machines || compareCodePoints(a.name, b.name),
  );
}

/** All that the Machines page shows. */
export async function machinesOverview(
  db: Db,
  actor: Actor,
): Promise<{ machines: ListedMachine[]; bans: BanProgress[]; unknown: UnknownSkill[] }> {
  const { fleet, deployments } = await visibleFleet(db, actor);
  const bans: BanProgress[] = [];
  for (const deployment of deployments) bans.push(...(await banProgress(db, deployment, fleet)));
  return { machines: await describeFleet(db, fleet, deployments), bans, unknown: await unknownSkills(db, fleet) };
}
