import { desc, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny, isoTime } from "@/db/expressions";
import { type InstalledSkill, inventories, machines } from "@/db/schema/machines";

export interface FleetMachine {
  id: string;
  agent: string;
  deploymentId: number | null;
  lastSeenAt: string;
  /** Machines with the same list share one array, so work on it can be remembered. Null until it has reported. */
  synced: InstalledSkill[] | null;
  own: InstalledSkill[] | null;
}

/** Every machine, or one deployment's, with what it has installed. The latest heard from come first. */
export async function readFleet(db: Db, deploymentId?: number): Promise<FleetMachine[]> {
  const { id, agent, synced, own } = machines;
  const found = await db
    .select({ id, agent, synced, own, deploymentId: machines.deploymentId, lastSeenAt: isoTime(machines.lastSeenAt) })
    .from(machines)
    .where(deploymentId === undefined ? undefined : eq(machines.deploymentId, deploymentId))
    .orderBy(desc(machines.lastSeenAt), id);
  const wanted = new Set(found.flatMap((machine) => [machine.synced ?? [], machine.own ?? []].flat()));
  const lists = await db
    .select()
    .from(inventories)
    .where(isAny(inventories.digest, [...wanted]));
  const byDigest = new Map<string | null, InstalledSkill[]>(lists.map(({ digest, skills }) => [digest, skills]));
  return found.map((machine) => ({
    ...machine,
    synced: byDigest.get(machine.synced) ?? null,
    own: byDigest.get(machine.own) ?? null,
  }));
}

export function digestsOn(fleet: FleetMachine[], lists: ("synced" | "own")[] = ["synced", "own"]): string[] {
  const distinct = new Set(fleet.flatMap((machine) => lists.map((list) => machine[list])));
  return [...new Set([...distinct].flatMap((skills) => skills?.map(({ digest }) => digest) ?? []))];
}

/** Works each shared list out once. */
export function perList<T>(work: (skills: InstalledSkill[]) => T): (skills: InstalledSkill[]) => T {
  const known = new Map<InstalledSkill[], T>();
  return (skills) => {
    if (!known.has(skills)) known.set(skills, work(skills));
    return known.get(skills) as T;
  };
}
