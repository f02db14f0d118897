import { and, desc, eq, gte, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { dailyOutcomes, pastQueries } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, formatDay, today } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import type { Input } from "@/lib/common/parse";
import { parse } from "@/lib/common/parse";
import type { Gate } from "@/lib/core/gate/gate";
import { decide, noOutcomes, type OutcomeCounts } from "@/lib/core/gate/rank";
import { deploymentFor } from "../deployments/find-deployment";
import { wholeNumber } from "../deployments/policy-schema";
import { MISSED_BY_DAY } from "../query-log/record-calls";
import { matchesOfCall } from "../retrieval/call-matches";
import { admission } from "../snapshot/admission";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { type KnownSkill, memoFor, type Snapshot } from "../snapshot/snapshot";
import { liveGate } from "../staging/live-gate";
import { type Cluster, clusterUnserved, MOST_CLUSTERED, type Unserved } from "./clusters";
import { type RedFlag, redFlags } from "./red-flags";

export const gapsQuerySchema = z.object({
  days: wholeNumber(1, 3650).optional().describe("The last so many days; all by default."),
});

export interface GapReport extends OutcomeCounts {
  days: (OutcomeCounts & { day: string })[];
  flags: RedFlag[];
  clusters: Cluster[];
}

export async function gapReport(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof gapsQuerySchema> = {},
): Promise<GapReport> {
  permit(actor, "curate");
  const { days } = parse(gapsQuerySchema, input);
  const since = days ? today() - days + 1 : 0;
  const deployment = await deploymentFor(db, actor, name);
  const snapshot = await currentSnapshot(db);
  const gate = await liveGate(db, deployment, snapshot);
  const counted = await db
    .select()
    .from(dailyOutcomes)
    .where(and(eq(dailyOutcomes.deploymentId, deployment.id), gte(dailyOutcomes.day, since)))
    .orderBy(dailyOutcomes.day);
  const totals = noOutcomes();
  const byDay = new Map<Day, OutcomeCounts>();
  for (const { day, outcome, calls } of counted) {
    totals[outcome] += calls;
    byDay.set(day, { ...(byDay.get(day) ?? noOutcomes()), [outcome]: calls });
  }
  return {
    ...totals,
    days: [...byDay].map(([day, counts]) => ({ day: formatDay(day), ...counts })),
    flags: redFlags(totals, admission(snapshot, gate)),
    clusters: clusterUnserved(gate, await stillUnserved(db, snapshot, gate, deployment.id, since)),
  };
}

/** The index knows only each query's calls in all, so more are read than are kept. */
const MOST_CONSIDERED = 3 * MOST_CLUSTERED;

/** Each with its unserved calls in the period. They are asked again, so that a gap leaves the lists once it is filled. */
async function stillUnserved(
  db: Db,
  snapshot: Snapshot,
  gate: Gate,
  deploymentId: number,
  since: Day,
): Promise<Unserved[]> {
  const commonest = await db
    .select({
      digest: pastQueries.digest,
      query: pastQueries.query,
      candidates: pastQueries.candidates,
      count: sql<number>`(select sum(value::bigint)::bigint from jsonb_each_text(${MISSED_BY_DAY}) where key::int >= ${since})`,
    })
    .from(pastQueries)
    // Written out, so that the partial index serves it.
    .where(
      and(
        eq(pastQueries.deploymentId, deploymentId),
        sql`${pastQueries.lastOutcome} <> 'ok'`,
        gte(pastQueries.lastDay, since),
      ),
    )
    .orderBy(desc(pastQueries.calls), desc(pastQueries.digest))
    .limit(MOST_CONSIDERED);
  const past = commonest
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CLUSTERED);
  // Skills by key, since the answers outlive this snapshot's scores.
  const answers = memoFor(
    snapshot,
    gate,
    "unserved",
    () => new LRUCache<string, number | "none" | "served">({ max: 10 * MOST_CLUSTERED }),
  );
  const unserved: Unserved[] = [];
  for (const call of past) {
    let answer = answers.get(call.digest);
    if (answer === undefined) {
      const { outcome, missed } = decide(gate, matchesOfCall(snapshot, call));
      // Another router's match that was never imported is a skill to get, not one to mend.
      answer = outcome === "ok" ? "served" : missed?.versions.length ? missed.key : "none";
      answers.set(call.digest, answer);
    }
    if (answer !== "served") {
      const missed = answer === "none" ? null : (snapshot.skills[answer] as KnownSkill);
      unserved.push({ query: call.query, count: call.count, missed });
    }
    await giveWay();
  }
  return unserved;
}
