import { eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { inventories, machines } from "@/db/schema/machines";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { sha256 } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { type Inventory, inventorySchema, type Verdict } from "./schemas";
import { verdictsOn } from "./verdicts";

function listOf(all: Inventory["skills"], synced: boolean): typeof inventories.$inferInsert {
  const entries = all
    .filter((skill) => skill.synced === synced)
    .map(({ name, digest, origin, off }) => JSON.stringify({ name, digest, origin, off }));
  const json = `[${[...new Set(entries)].sort()}]`;
  return { digest: sha256(json), skills: JSON.parse(json) };
}

/** Stores what a machine has installed, and says what its deployment makes of each skill. */
export async function reportInventory(
  db: Db,
  actor: Actor,
  machine: string,
  input: Input<typeof inventorySchema>,
): Promise<{ verdicts: Verdict[] }> {
  permit(actor, "report");
  const [id, { agent, skills, ...given }] = [parse(textSchema(200), machine), parse(inventorySchema, input)];
  const [deployment, key] = [await deploymentFor(db, actor, given.deployment), await reportingKey(db, actor)];
  const [synced, own] = [listOf(skills, true), listOf(skills, false)];
  if (!given.dryRun)
    await db.transaction(async (tx) => {
      await takeLock(tx, "inventories", "shared");
      await tx
        .insert(inventories)
        .values([synced, own].sort((a, b) => (a.digest < b.digest ? -1 : 1)))
        .onConflictDoNothing();
      const said = {
        agent,
        deploymentId: deployment.id,
        synced: synced.digest,
        own: own.digest,
        lastSeenAt: sql`now()`,
      };
      const [stored] = await tx
        .insert(machines)
        .values({ id, keyId: key.id, ...said })
        .onConflictDoUpdate({ target: machines.id, set: said, setWhere: eq(machines.keyId, key.id) })
        .returning({ id: machines.id });
      if (!stored)
        throw new AppError(
          "forbidden",
          "This machine was connected with another key. Run `skillgauge connect` on it again.",
        );
    });
  return {
    verdicts: [
      ...(
        await verdictsOn(
          db,
          deployment.policy,
          skills.map(({ digest }) => digest),
          deployment,
        )
      ).values(),
    ],
  };
}
