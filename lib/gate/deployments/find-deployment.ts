import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { deployments, policyRevisions } from "@/db/schema/gate";
import { together } from "@/db/together";
import { arrayOf } from "@/db/unnest";
import { type Actor, SYSTEM } from "@/lib/accounts/actor";
import { newSecret } from "@/lib/accounts/secrets";
import { AppError } from "@/lib/common/errors";
import { quote, storable } from "@/lib/common/text";
import { DEFAULT_DEPLOYMENT, DEFAULT_POLICY } from "@/lib/core/gate/policy";

export type Deployment = typeof deployments.$inferSelect;

const byName = together(
  "deployments",
  async (db, names: string[]) => {
    const wanted = arrayOf("text", [...new Set(names)]);
    const found = await db
      .select()
      .from(deployments)
      .where(sql`${deployments.name} = any(${wanted}) or ${deployments.formerNames} && ${wanted}`);
    return names.map((name) => found.find((one) => one.name === name || one.formerNames.includes(name)));
  },
  { eager: true },
);

/** By its name or a former one; null when there is none. `default` is made the first time that anything asks for it. */
export async function findDeployment(db: Db, written: string): Promise<Deployment | null> {
  const name = storable(written).trim().toLowerCase();
  const found = await byName(db, name);
  if (found) return { ...found, policy: { ...DEFAULT_POLICY, ...found.policy } };
  if (name !== DEFAULT_DEPLOYMENT) return null;
  await db.transaction(async (tx) => {
    const first = { policy: DEFAULT_POLICY, revision: 1 };
    const [made] = await tx
      .insert(deployments)
      .values({ name, feedToken: newSecret(), ...first })
      .onConflictDoNothing()
      .returning();
    if (made) await tx.insert(policyRevisions).values({ deploymentId: made.id, actor: SYSTEM.label, ...first });
  });
  return findDeployment(db, name);
}

/** The deployment that a call means: the one it names, else its key's, else `default`. */
export async function deploymentFor(db: Db, actor: Actor, name?: string | null): Promise<Deployment> {
  const wanted = name?.trim().toLowerCase() || nameFor(actor);
  const deployment = await findDeployment(db, wanted);
  // Refuses a key that is bound elsewhere, whether or not this one exists.
  nameFor(actor, deployment?.name ?? wanted);
  if (deployment) return deployment;
  throw new AppError("not_found", `There is no deployment ${quote(wanted)}.`, { field: "deployment" });
}

export function nameFor(actor: Actor, name?: string | null): string {
  const bound = actor.key?.deployment?.toLowerCase();
  const wanted = name?.trim().toLowerCase() || bound || DEFAULT_DEPLOYMENT;
  if (!bound || bound === wanted) return wanted;
  throw new AppError(
    "forbidden",
    `This key is bound to the deployment ${quote(bound)}, and cannot use ${quote(wanted)}.`,
  );
}

export function mayUse({ key }: Actor, name: string): boolean {
  return !key?.deployment || key.deployment.toLowerCase() === name;
}

/** Those that the actor may use, by name. */
export async function deploymentsFor(db: Db, actor: Actor): Promise<Deployment[]> {
  const own = await deploymentFor(db, actor);
  if (actor.key?.deployment) return [own];
  const all = await db.select().from(deployments).orderBy(deployments.name);
  return all.map((one) => ({ ...one, policy: { ...DEFAULT_POLICY, ...one.policy } }));
}
