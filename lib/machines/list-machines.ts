import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { dayOf } from "@/lib/common/days";
import { plural } from "@/lib/common/text";
import { type Deployment, deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { type Assigned, assignmentOf, drawnFor } from "./assignment";
import { digestsOn, type FleetMachine, perList, readFleet } from "./fleet";
import type { ListedMachine } from "./schemas";
import { isHeld, verdictsOn } from "./verdicts";

const NAMED = 3;

function some(names: string[]): string {
  return names.length > NAMED ? plural(names.length, "skill") : names.join(", ");
}

/** For the machines of one deployment: why each is out of step, or null. It is worked out afresh, so a ban shows at once. */
async function stepJudge(
  db: Db,
  deployment: Deployment,
  fleet: FleetMachine[],
): Promise<(machine: FleetMachine) => string | null> {
  const [{ policy }, common] = [deployment, await assignmentOf(db, deployment)];
  const verdicts = await verdictsOn(
    db,
    policy,
    policy.enforce === "block" ? digestsOn(fleet, ["own"]) : [],
    deployment,
  );
  const due = new Set(common.assignment.skills.map(({ name }) => name));
  const differences = perList((synced) => {
    const has = new Set(synced.map(({ name, digest }) => `${name} ${digest}`));
    const lacks = ({ name, version }: Assigned): boolean => !has.has(`${name} ${version}`);
    return {
      lacks,
      missing: common.assignment.skills.filter(lacks),
      extra: synced.filter(({ name }) => !due.has(name)),
    };
  });
  return ({ id, lastSeenAt, synced, own }) => {
    if (!synced || !own) return "It has not synced yet";
    const { lacks, missing, extra } = differences(synced);
    // By the day when it last called: a machine that lies idle over midnight has not fallen behind.
    const drawn = drawnFor(common, id, dayOf(Date.parse(lastSeenAt)));
    const lacking = [...missing.filter(({ name }) => !drawn.has(name)), ...[...drawn.values()].filter(lacks)].filter(
      ({ version }) => !own.some(({ digest, origin }) => digest === version && origin === "user"),
    );
    const shadowed = lacking.filter(({ name }) => own.some((skill) => skill.name === name && skill.origin === "user"));
    const stillOn =
      policy.enforce === "block" ? own.filter(({ digest, off }) => !off && isHeld(policy, verdicts.get(digest))) : [];
    const reasons: [string, { name: string }[]][] = [
      ["It still has", [...extra, ...stillOn]],
      ["It lacks the present version of", lacking.filter((skill) => !shadowed.includes(skill))],
      ["Its user has a skill of their own in the place of", shadowed],
    ];
    return (
      reasons
        .flatMap(([words, skills]) => (skills.length > 0 ? `${words} ${some(skills.map(({ name }) => name))}` : []))
        .join(". ") || null
    );
  };
}

/** A key that is bound to a deployment sees that one's machines. */
export async function visibleFleet(
  db: Db,
  actor: Actor,
): Promise<{ fleet: FleetMachine[]; deployments: Deployment[] }> {
  permit(actor, "curate");
  const deployments = await deploymentsFor(db, actor);
  return { deployments, fleet: await readFleet(db, actor.key?.deployment ? deployments[0]?.id : undefined) };
}

export async function describeFleet(
  db: Db,
  fleet: FleetMachine[],
  deployments: Deployment[],
): Promise<ListedMachine[]> {
  const judges = new Map<number | null, { name: string; why: (machine: FleetMachine) => string | null }>();
  for (const deployment of deployments) {
    const own = fleet.filter(({ deploymentId }) => deploymentId === deployment.id);
    if (own.length > 0) judges.set(deployment.id, { name: deployment.name, why: await stepJudge(db, deployment, own) });
  }
  return fleet.map((machine) => {
    const [{ id, agent, lastSeenAt }, judge] = [machine, judges.get(machine.deploymentId)];
    const why = judge?.why(machine) ?? null;
    return { id, deployment: judge?.name ?? null, agent, lastSeenAt, inStep: judge ? why === null : null, why };
  });
}

export async function listMachines(db: Db, actor: Actor): Promise<{ total: number; machines: ListedMachine[] }> {
  const { fleet, deployments } = await visibleFleet(db, actor);
  return { total: fleet.length, machines: await describeFleet(db, fleet, deployments) };
}
