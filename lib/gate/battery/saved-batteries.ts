import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { batteries } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { maskSecrets } from "@/lib/common/mask-secrets";
import { parse } from "@/lib/common/parse";
import { quote, storable } from "@/lib/common/text";
import { type Deployment, deploymentFor } from "../deployments/find-deployment";
import { nameSchema } from "../deployments/policy-schema";
import { readBattery } from "./read-battery";

export interface BatterySummary {
  name: string;
  size: number;
}

/** Keeps a battery for previews, in place of any of that name. */
export async function saveBattery(
  db: Db,
  actor: Actor,
  deploymentName: string,
  battery: string,
  text: string,
): Promise<BatterySummary> {
  permit(actor, "curate");
  const { name } = parse(z.object({ name: nameSchema }), { name: battery });
  const deployment = await deploymentFor(db, actor, deploymentName);
  const queries = (await readBattery(text)).map(({ query }) => maskSecrets(query));
  const summary = { name, size: queries.length };
  await db.transaction(async (tx) => {
    await tx
      .insert(batteries)
      .values({ deploymentId: deployment.id, name, queries })
      .onConflictDoUpdate({ target: [batteries.deploymentId, batteries.name], set: { queries, savedAt: sql`now()` } });
    await audit(tx, actor, { action: "battery.save", subject: `deployment ${deployment.name}`, after: summary });
  });
  return summary;
}

export async function deleteBattery(
  db: Db,
  actor: Actor,
  deploymentName: string,
  name: string,
): Promise<BatterySummary> {
  permit(actor, "curate");
  const deployment = await deploymentFor(db, actor, deploymentName);
  const summary = { name, size: (await savedBattery(db, deployment, name)).length };
  await db.transaction(async (tx) => {
    await tx.delete(batteries).where(named(deployment, name));
    await audit(tx, actor, { action: "battery.delete", subject: `deployment ${deployment.name}`, before: summary });
  });
  return summary;
}

export async function savedBattery(db: Db, deployment: Deployment, name: string): Promise<string[]> {
  const [found] = await db.select().from(batteries).where(named(deployment, name));
  if (!found)
    throw new AppError("not_found", `The deployment ${quote(deployment.name)} has no battery ${quote(name)}.`);
  return found.queries;
}

export function listBatteries(db: Db, deployment: Deployment): Promise<BatterySummary[]> {
  return db
    .select({ name: batteries.name, size: sql<number>`jsonb_array_length(${batteries.queries})` })
    .from(batteries)
    .where(eq(batteries.deploymentId, deployment.id))
    .orderBy(batteries.name);
}

function named(deployment: Deployment, name: string): ReturnType<typeof and> {
  return and(eq(batteries.deploymentId, deployment.id), eq(batteries.name, storable(name).toLowerCase()));
}
