import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { gateOf } from "@/lib/core/gate/gate";
import type { Policy } from "@/lib/core/gate/policy";
import { noOutcomes, type Outcome, type OutcomeCounts } from "@/lib/core/gate/rank";
import { type Admission, admission } from "../snapshot/admission";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { type Deployment, deploymentsFor } from "./find-deployment";

export type Described = Policy & Pick<Deployment, "name" | "revision" | "retentionDays">;

/** A deployment as replies show it. */
export function summarise({ name, revision, retentionDays, policy }: Deployment): Described {
  return { name, revision, retentionDays, ...policy };
}

export type Listed = Described & Admission & { last30Days: OutcomeCounts };

export async function listDeployments(db: Db, actor: Actor): Promise<Listed[]> {
  permit(actor, "curate");
  const all = await deploymentsFor(db, actor);
  const snapshot = await currentSnapshot(db);
  const counts = await rows<{ id: number; outcome: Outcome; calls: number }>(
    db,
    sql`select deployment_id as id, outcome, sum(calls)::bigint as calls from daily_outcomes where day > ${today() - 30} group by 1, 2`,
  );
  return all.map((deployment) => {
    const last30Days = noOutcomes();
    for (const { id, outcome, calls } of counts) if (id === deployment.id) last30Days[outcome] = calls;
    return { ...summarise(deployment), ...admission(snapshot, gateOf(deployment.policy)), last30Days };
  });
}
