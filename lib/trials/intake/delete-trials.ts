import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { withAttribution } from "@/lib/skills/attribution";
import { requireSkill } from "@/lib/skills/find-skill";
import { refreshDeltas } from "../figures/refresh-deltas";
import { lockEvaluations } from "./file-evidence";

/** Takes back a mistaken import. Only a curator may, or an author could erase a verdict that a gate acts on. */
export function deleteTrials(
  db: Db,
  actor: Actor,
  input: { skill: string; key?: number },
  afterwards?: (tx: Db) => Promise<void>,
): Promise<{ deleted: number }> {
  permit(actor, "curate");
  return withAttribution(
    db,
    () => requireSkill(db, input.skill),
    async (tx, skill) => {
      await lockEvaluations(tx);
      const deleted = await rows<{ ids: number[] }>(
        tx,
        sql`delete from trials where skill_ids @> array[${skill.id}::int] and key_id = coalesce(${input.key ?? null}::int, key_id)
            returning to_jsonb(skill_ids) as ids`,
      );
      await afterwards?.(tx);
      await audit(tx, actor, {
        action: "trials.delete",
        subject: skill.slug,
        before: { trials: deleted.length, key: input.key },
      });
      await refreshDeltas(
        tx,
        deleted.flatMap((trial) => trial.ids),
      );
      return { deleted: deleted.length };
    },
  );
}

/** Removes a key's trials of these solves. The caller holds `lockEvaluations`. */
export async function deleteSolves(tx: Db, keyId: number, solves: string[]): Promise<void> {
  const deleted = await rows<{ ids: number[] }>(
    tx,
    sql`delete from trials where key_id = ${keyId} and solve = any(${arrayOf("text", solves)})
        returning to_jsonb(skill_ids) as ids`,
  );
  await refreshDeltas(
    tx,
    deleted.flatMap((trial) => trial.ids),
  );
}
