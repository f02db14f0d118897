import { and, eq, lt, notExists } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import type { Job } from "@/db/jobs";
import { takeLock } from "@/db/locks";
import { inventories, machines } from "@/db/schema/machines";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { DAY_MS } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { storable } from "@/lib/common/text";

export const SILENT_DAYS = 60;

/** A curator forgets any machine, and a key its own. Its runs stay, and it comes back if it calls again. */
export async function forgetMachines(db: Db, actor: Actor, ids: string[]): Promise<{ forgotten: number }> {
  permit(actor, "report");
  if (ids.length === 0) throw new AppError("invalid", "Tick the machines to forget.");
  const isOwn = can(actor, "curate") ? undefined : eq(machines.keyId, actor.key?.id ?? 0);
  return db.transaction(async (tx) => {
    const gone = await tx
      .delete(machines)
      .where(and(isAny(machines.id, ids.map(storable)), isOwn))
      .returning({ id: machines.id });
    if (gone.length === 0) throw new AppError("not_found", "There is no such machine.");
    for (const { id } of gone) await audit(tx, actor, { action: "machine.forget", subject: `machine ${id}` });
    return { forgotten: gone.length };
  });
}

export async function forgetSilentMachines(db: Db): Promise<void> {
  await db.delete(machines).where(lt(machines.lastSeenAt, new Date(Date.now() - SILENT_DAYS * DAY_MS)));
  await db.transaction(async (tx) => {
    await takeLock(tx, "inventories");
    const namedBy = (column: typeof machines.own | typeof machines.synced) =>
      tx.select({ id: machines.id }).from(machines).where(eq(column, inventories.digest));
    await tx.delete(inventories).where(and(notExists(namedBy(machines.synced)), notExists(namedBy(machines.own))));
  });
}

export const machinesJobs: Job[] = [
  { name: "forget-silent-machines", cron: "25 0 * * *", catchUp: true, run: forgetSilentMachines },
];
