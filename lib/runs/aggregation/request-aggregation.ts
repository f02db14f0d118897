import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay, today } from "@/lib/common/days";
import { latestDayWithRuns } from "../volume";
import { aggregate } from "./aggregate";
import { rebuildRollups } from "./rebuild";

export interface Aggregation {
  asOf: string;
  latestDay: string | null;
}

export async function requestAggregation(db: Db, actor: Actor, { rebuild = false } = {}): Promise<Aggregation> {
  permit(actor, rebuild ? "administer" : "report");
  await (rebuild ? rebuildRollups(db) : aggregate(db));
  const latest = await latestDayWithRuns(db);
  return { asOf: formatDay(today()), latestDay: latest === null ? null : formatDay(latest) };
}
