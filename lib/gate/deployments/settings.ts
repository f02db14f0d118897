import { eq } from "drizzle-orm";
import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { deployments } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { newSecret } from "@/lib/accounts/secrets";
import { flagSchema, type Input, parse } from "@/lib/common/parse";
import { forgetOldQueries } from "../query-log/forget-old-queries";
import { type Deployment, deploymentFor } from "./find-deployment";
import { wholeNumber } from "./policy-schema";

export const settingsSchema = z.object({
  retentionDays: wholeNumber(0, 3650).optional().describe("How long a query's text is kept; 0 keeps none."),
  newFeedAddress: flagSchema.optional().describe("Replace the unguessable address of the feed."),
});

/** These stand apart from the policy, so that a revert can neither delete queries nor bring back a leaked address. */
export async function changeSettings(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof settingsSchema>,
): Promise<Deployment> {
  permit(actor, "curate");
  const { retentionDays, newFeedAddress } = parse(settingsSchema, input);
  const deployment = await deploymentFor(db, actor, name);
  if (retentionDays === undefined && !newFeedAddress) return deployment;
  return db.transaction(async (tx) => {
    const set = { retentionDays, feedToken: newFeedAddress ? newSecret() : undefined };
    const saved = only(await tx.update(deployments).set(set).where(eq(deployments.id, deployment.id)).returning());
    await audit(tx, actor, {
      action: "deployment.configure",
      subject: `deployment ${deployment.name}`,
      before: { retentionDays: deployment.retentionDays },
      after: { retentionDays: saved.retentionDays, newFeedAddress },
    });
    await forgetOldQueries(tx);
    return saved;
  });
}
