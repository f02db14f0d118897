import { gt } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { total } from "@/db/expressions";
import { dailyOutcomes } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import type { Policy } from "@/lib/core/gate/policy";
import { noOutcomes, type OutcomeCounts } from "@/lib/core/gate/rank";
import { type Admission, admission } from "../snapshot/admission";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { liveGate } from "../staging/live-gate";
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
  const counts = await db
    .select({ id: dailyOutcomes.deploymentId, outcome: dailyOutcomes.outcome, calls: total(dailyOutcomes.calls) })
    .from(dailyOutcomes)
    .where(gt(dailyOutcomes.day, today() - 30))
    .groupBy(dailyOutcomes.deploymentId, dailyOutcomes.outcome);
  return Promise.all(
    all.map(async (deployment) => {
      const last30Days = noOutcomes();
      for (const { id, outcome, calls } of counts) if (id === deployment.id) last30Days[outcome] = calls;
      return { ...summarise(deployment), ...admission(snapshot, await liveGate(db, deployment, snapshot)), last30Days };
    }),
  );
}
