import { type Db, only } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { deployments, policyRevisions } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { newSecret } from "@/lib/accounts/secrets";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { DEFAULT_POLICY, describeChanges, type Policy } from "@/lib/core/gate/policy";
import { hasStaging } from "../staging/live-gate";
import { stage } from "../staging/stage";
import { changedPolicy } from "./changed-policy";
import { type Deployment, deploymentFor, findDeployment, nameFor } from "./find-deployment";
import { policyAt } from "./policy-history";
import { editSchema, exceptionSchema, nameSchema, policyChangeSchema, wholeNumber } from "./policy-schema";
import { releaseName } from "./rename-and-delete";

export const savePolicySchema = policyChangeSchema.extend(editSchema.shape);
export const revertSchema = editSchema.extend({
  to: wholeNumber(1, 2 ** 31 - 1).describe("The revision to bring back."),
});

/** Creates a deployment, or changes the parts of its policy that are given. */
export async function savePolicy(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof savePolicySchema>,
): Promise<Deployment> {
  permit(actor, "curate");
  const change = parse(savePolicySchema, input);
  const { deployment } = parse(editSchema.extend({ deployment: nameSchema }), { deployment: name });
  // A former name means the renamed deployment, unless a new one is expressly asked for.
  const current = change.revision === 0 ? deployment : ((await findDeployment(db, deployment))?.name ?? deployment);
  return commit(db, actor, nameFor(actor, current), change, "update", (tx, live) => changedPolicy(tx, live, change));
}

export async function addException(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof exceptionSchema>,
): Promise<Deployment> {
  permit(actor, "curate");
  const exception = parse(exceptionSchema, input);
  return commit(db, actor, (await deploymentFor(db, actor, name)).name, exception, "except", (tx, live) =>
    changedPolicy(tx, live, { exceptions: [...live.exceptions, exception] }),
  );
}

/** Brings an earlier policy back as a new revision, so that the history stays whole. */
export async function revertPolicy(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof revertSchema>,
): Promise<Deployment> {
  permit(actor, "curate");
  const { to, revision, reason = `Back to revision ${to}` } = parse(revertSchema, input);
  const deployment = await deploymentFor(db, actor, name);
  const earlier = await policyAt(db, deployment, to);
  return commit(db, actor, deployment.name, { revision, reason }, "revert", async () => earlier);
}

async function commit(
  db: Db,
  actor: Actor,
  name: string,
  { revision: edited, reason }: { revision?: number; reason?: string },
  verb: string,
  propose: (tx: Db, live: Policy) => Promise<Policy>,
): Promise<Deployment> {
  // Before, so that a version that came under the old policy is judged by it; after, so that the new one's starts here.
  await restage(db, await findDeployment(db, name));
  const committed = await db.transaction(async (tx) => {
    await takeLock(tx, `deployment.${name}`);
    if (edited === 0) await releaseName(tx, name);
    const live = await findDeployment(tx, name);
    if (live && live.name !== name)
      throw new AppError("conflict", `It has just been renamed ${quote(live.name)}. Nothing was saved.`);
    if (!live && verb !== "update") throw staleEdit(name, 0, live);
    if (edited !== undefined && edited !== (live?.revision ?? 0)) throw staleEdit(name, edited, live);
    const policy = await propose(tx, live?.policy ?? DEFAULT_POLICY);
    if (live && describeChanges(live.policy, policy).length === 0) return live;
    const revision = (live?.revision ?? 0) + 1;
    const saved = only(
      await tx
        .insert(deployments)
        .values({ name, policy, revision, feedToken: newSecret() })
        .onConflictDoUpdate({ target: deployments.name, set: { policy, revision } })
        .returning(),
    );
    await tx.insert(policyRevisions).values({ deploymentId: saved.id, revision, policy, actor: actor.label, reason });
    const action = `deployment.${live ? verb : "create"}`;
    await audit(tx, actor, { action, subject: `deployment ${name}`, before: live?.policy, after: policy, reason });
    return saved;
  });
  return restage(db, committed);
}

async function restage<Found extends Deployment | null>(db: Db, deployment: Found): Promise<Found> {
  const staged = deployment && hasStaging(deployment) && (await stage(db, deployment.id));
  return staged ? { ...deployment, stagingRevision: staged.stagingRevision } : deployment;
}

function staleEdit(name: string, edited: number, live: Deployment | null): AppError {
  if (!live) return new AppError("not_found", `There is no deployment ${quote(name)}.`);
  const detail =
    edited === 0
      ? `A deployment named ${quote(name)} exists already.`
      : `Someone else changed this policy while you were editing: it is at revision ${live.revision}, and you had ${edited}. Nothing was saved.`;
  return new AppError("conflict", detail, { revision: live.revision });
}
