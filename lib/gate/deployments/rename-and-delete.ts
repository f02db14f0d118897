import { arrayContains, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { deployments } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { keysBoundTo, rebindKeys } from "@/lib/accounts/keys/bindings";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { plural, quote } from "@/lib/common/text";
import { DEFAULT_DEPLOYMENT } from "@/lib/core/gate/policy";
import { closeRolloutAlerts } from "../staging/record-step";
import { type Deployment, deploymentFor, findDeployment } from "./find-deployment";
import { nameSchema } from "./policy-schema";

export const renameDeploymentSchema = z.object({ to: nameSchema });

/** Stops a name from leading to the deployment that once had it. */
export async function releaseName(tx: Db, name: string): Promise<void> {
  await tx
    .update(deployments)
    .set({ formerNames: sql`array_remove(${deployments.formerNames}, ${name}::text)` })
    .where(arrayContains(deployments.formerNames, [name]));
}

/** Takes the locks that a change of policy takes, on its name and on any that it is about to have. */
async function lockDeployment(tx: Db, actor: Actor, name: string, ...others: string[]): Promise<Deployment> {
  permit(actor, "curate");
  const found = await deploymentFor(tx, actor, name);
  if (actor.key?.deployment)
    throw new AppError("forbidden", "A key that is bound to a deployment cannot rename or delete it.");
  if (found.name === DEFAULT_DEPLOYMENT)
    throw new AppError(
      "conflict",
      `${quote(DEFAULT_DEPLOYMENT)} takes the calls that name no deployment, so it stays.`,
    );
  for (const one of [found.name, ...others].sort()) await takeLock(tx, `deployment.${one}`);
  const locked = await findDeployment(tx, found.name);
  if (locked?.id === found.id && locked.name === found.name) return locked;
  throw new AppError("conflict", "Someone else has just renamed or deleted this deployment.");
}

/** Its policy, history, queries and bound keys follow. Agents and feed addresses that use the old name keep working. */
export async function renameDeployment(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof renameDeploymentSchema>,
): Promise<Deployment> {
  const { to } = parse(renameDeploymentSchema, input);
  return db.transaction(async (tx) => {
    const old = await lockDeployment(tx, actor, name, to);
    if (old.name === to) return old;
    if ((await findDeployment(tx, to))?.name === to)
      throw new AppError("conflict", `A deployment named ${quote(to)} exists already.`);
    await releaseName(tx, to);
    const names = { name: to, formerNames: [...old.formerNames.filter((former) => former !== to), old.name] };
    await tx.update(deployments).set(names).where(eq(deployments.id, old.id));
    await rebindKeys(tx, old.name, to);
    const change = { before: { name: old.name }, after: { name: to } };
    await audit(tx, actor, { action: "deployment.rename", subject: `deployment ${to}`, ...change });
    return { ...old, ...names };
  });
}

/** With its history, queries and batteries. Runs stay, and the audit trail keeps its last policy. */
export function deleteDeployment(db: Db, actor: Actor, name: string): Promise<{ name: string; deleted: true }> {
  return db.transaction(async (tx) => {
    const doomed = await lockDeployment(tx, actor, name);
    const bound = await keysBoundTo(tx, doomed.name);
    if (bound.length > 0) {
      throw new AppError(
        "conflict",
        `First revoke the ${plural(bound.length, "key")} bound to it, under Settings › Keys: ${bound.map((key) => quote(key)).join(", ")}.`,
      );
    }
    await closeRolloutAlerts(tx, doomed.id);
    await tx.delete(deployments).where(eq(deployments.id, doomed.id));
    await audit(tx, actor, {
      action: "deployment.delete",
      subject: `deployment ${doomed.name}`,
      before: doomed.policy,
    });
    return { name: doomed.name, deleted: true };
  });
}
