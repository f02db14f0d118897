import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { createKey, newKeySchema } from "@/lib/accounts/keys/create-key";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { findDeployment } from "@/lib/gate/deployments/find-deployment";

/** `createKey`, refusing a binding to a deployment that does not exist. */
export async function issueKey(
  db: Db,
  actor: Actor,
  input: Input<typeof newKeySchema>,
): Promise<{ id: number; key: string }> {
  permit(actor, "member");
  const { deployment } = parse(newKeySchema, input);
  const found = deployment ? await findDeployment(db, deployment) : null;
  if (deployment && !found) {
    throw new AppError("invalid", `deployment: there is none named ${quote(deployment)}`, { field: "deployment" });
  }
  return createKey(db, actor, { ...input, deployment: found?.name });
}
