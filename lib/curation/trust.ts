import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { requireManagedKey, writeTrust } from "@/lib/accounts/keys/manage-keys";
import { writeNamespaces } from "@/lib/accounts/people/manage-people";
import { ownersSchema, requirePerson } from "@/lib/accounts/person";
import { emailSchema } from "@/lib/accounts/sign-in/rules";
import { flagSchema, type Input, parse, type RowId } from "@/lib/common/parse";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { lockAttribution } from "@/lib/skills/attribution";
import { retrustTrials } from "@/lib/trials/reattribute";
import { retrustUploads } from "@/lib/uploads/ledger/follow-changes";
import { finishRetrusting, startRetrusting } from "./retrust-runs";

export const trustSchema = z.object({ trusted: flagSchema });

/** Runs a curator's change of attribution, and returns once the scores show it. */
export async function reattributing<T>(db: Db, actor: Actor, change: (tx: Db) => Promise<T>): Promise<T> {
  permit(actor, "curate");
  const result = await db.transaction(async (tx) => {
    await lockAttribution(tx);
    return change(tx);
  });
  await finishRetrusting(db);
  await aggregateScores(db);
  return result;
}

async function retrust(tx: Db, keyIds: number[]): Promise<void> {
  if (keyIds.length === 0) return;
  await retrustTrials(tx, keyIds);
  await retrustUploads(tx, keyIds);
  await startRetrusting(tx, keyIds);
}

/** Trusts or untrusts a key, for its past runs and trials too. */
export function setKeyTrust(
  db: Db,
  actor: Actor,
  id: RowId,
  input: Input<typeof trustSchema>,
): Promise<{ id: number; trusted: boolean }> {
  return reattributing(db, actor, async (tx) => {
    const { trusted } = parse(trustSchema, input);
    const key = await requireManagedKey(tx, actor, id);
    if (key.trusted !== trusted) {
      await writeTrust(tx, actor, key, trusted);
      await retrust(tx, [key.id]);
    }
    return { id: key.id, trusted };
  });
}

const grantSchema = z.object({ email: emailSchema, owners: ownersSchema.default([]) });

/** Sets the namespaces that a person owns. That moves where their keys count, so past runs follow. */
export function grantNamespaces(db: Db, actor: Actor, input: Input<typeof grantSchema>): Promise<void> {
  return reattributing(db, actor, async (tx) => {
    const { email, owners } = parse(grantSchema, input);
    const person = await requirePerson(tx, email);
    if (owners.join() === person.owners.join()) return;
    await retrust(tx, await writeNamespaces(tx, person, owners));
    await audit(tx, actor, {
      action: "person.namespaces",
      subject: email,
      before: { owners: person.owners },
      after: { owners },
    });
  });
}
