import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { machines } from "@/db/schema/machines";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { type MachineStatus, machineStatus } from "./machine-status";

export const machineSchema = z.object({
  id: textSchema(200).describe("Random. Never a host's or a person's name."),
  agent: textSchema(200),
  following: z.boolean().optional().describe("False where it follows no deployment."),
});

/** `connect` calls it. A machine that comes with a new key starts anew under that key. */
export async function registerMachine(
  db: Db,
  actor: Actor,
  input: Input<typeof machineSchema>,
): Promise<MachineStatus> {
  permit(actor, "report");
  const [{ following, ...machine }, key] = [parse(machineSchema, input), await reportingKey(db, actor)];
  // It follows a deployment again as soon as it syncs.
  const follows = following === false && { deploymentId: null, synced: null, own: null };
  const connectedAt = sql`case when ${machines.keyId} = ${key.id} then ${machines.connectedAt} else now() end`;
  await db
    .insert(machines)
    .values({ ...machine, keyId: key.id })
    .onConflictDoUpdate({
      target: machines.id,
      set: { agent: machine.agent, keyId: key.id, ...follows, connectedAt, lastSeenAt: sql`now()` },
    });
  return machineStatus(db, machine.id, key);
}

/** Notes that these machines were heard from. One that was connected while the server was away is new here. */
export async function noteMachines(
  db: Db,
  keyId: number,
  seen: { machine?: unknown; agent?: unknown }[],
): Promise<void> {
  const valid = seen.flatMap(({ machine: id, agent }) => machineSchema.safeParse({ id, agent }).data ?? []);
  const rows = [...new Map(valid.map((machine) => [machine.id, { ...machine, keyId }])).values()];
  if (rows.length === 0) return;
  await db
    .insert(machines)
    .values(rows.sort((a, b) => (a.id < b.id ? -1 : 1)))
    .onConflictDoUpdate({ target: machines.id, set: { lastSeenAt: sql`now()` }, setWhere: eq(machines.keyId, keyId) });
}
