import { z } from "zod";
import type { Db } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Input, parse } from "@/lib/common/parse";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { deploymentFor } from "../deployments/find-deployment";
import { callSchema, gateForCall, taskSchema } from "../retrieval/call-schema";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { stagingOf } from "../staging/live-gate";
import { readBattery } from "./read-battery";
import { type BatteryReport, runBattery } from "./run-battery";

export function batterySchema<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z
    .array(item)
    .min(1, "is empty")
    .refine((queries) => queries.length <= limit("requestRecords"), {
      error: () => `is over the limit of ${describeLimit("requestRecords", "queries")}.`,
    });
}

export const monitorSchema = callSchema.extend({ queries: batterySchema(taskSchema) });

/** The outcome of each query of a battery. It stores nothing. */
export async function monitor(db: Db, actor: Actor, input: Input<typeof monitorSchema>): Promise<BatteryReport> {
  permit(actor, "read");
  const call = parse(monitorSchema, input);
  const [deployment, snapshot] = [await deploymentFor(db, actor, call.deployment), await currentSnapshot(db)];
  const gate = gateForCall(actor, deployment.policy, call, await stagingOf(db, deployment, snapshot));
  return runBattery(snapshot, gate, call.queries, can(actor, "curate"));
}

/** The same for a pasted or uploaded file. */
export async function monitorText(db: Db, actor: Actor, deployment: string, text: string): Promise<BatteryReport> {
  permit(actor, "read");
  return monitor(db, actor, { deployment, queries: (await readBattery(text)).map(({ query }) => query) });
}
