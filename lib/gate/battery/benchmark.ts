import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Input, parse } from "@/lib/common/parse";
import { IS_SHOWN } from "@/lib/skills/skill";
import { deploymentFor } from "../deployments/find-deployment";
import { callSchema, gateForCall, taskSchema } from "../retrieval/call-schema";
import { currentSnapshot } from "../snapshot/current-snapshot";
import type { Snapshot } from "../snapshot/snapshot";
import { batterySchema } from "./monitor";
import { type BatteryQuery, batteryFromSkills, type Sweep, sweep } from "./sweep";

const SAMPLED_SKILLS = 2000;

export const benchmarkSchema = callSchema.extend({
  queries: batterySchema(
    z.preprocess(
      (item) => (typeof item === "string" ? { query: item } : item),
      z.object({ query: taskSchema, relevant: z.array(z.string()).max(100).optional() }),
    ),
  )
    .optional()
    .describe("By default, the catalog's synthetic queries and descriptions."),
});

/** Sweeps a deployment's threshold over a battery. It stores nothing. */
export async function benchmark(db: Db, actor: Actor, input: Input<typeof benchmarkSchema>): Promise<Sweep> {
  permit(actor, "curate");
  const call = parse(benchmarkSchema, input);
  const { policy } = gateForCall(actor, (await deploymentFor(db, actor, call.deployment)).policy, call);
  const snapshot = await currentSnapshot(db);
  return sweep(snapshot, policy, call.queries ?? (await ownBattery(db, snapshot)));
}

/** A fixed sample, in a large catalog. */
async function ownBattery(db: Db, snapshot: Snapshot): Promise<BatteryQuery[]> {
  return batteryFromSkills(
    snapshot,
    await rows(
      db,
      sql`select slug as id, description, synthetic_queries as "syntheticQueries"
          from (select * from skills where ${IS_SHOWN} and latest_version_id is not null order by md5(key) limit ${SAMPLED_SKILLS}) sample
          join skill_versions on skill_versions.id = latest_version_id`,
    ),
  );
}
