import { giveWay } from "@/lib/common/give-way";
import { maskSecrets } from "@/lib/common/mask-secrets";
import type { Gate } from "@/lib/core/gate/gate";
import { decide, noOutcomes, type Outcome, type OutcomeCounts } from "@/lib/core/gate/rank";
import { type Cluster, clusterUnserved, MOST_CLUSTERED, type Unserved } from "../gaps/clusters";
import { type RedFlag, redFlags } from "../gaps/red-flags";
import { admission } from "../snapshot/admission";
import { matchesFor, type Snapshot } from "../snapshot/snapshot";

export interface BatteryReport extends OutcomeCounts {
  minQuality: number;
  floors: Gate["policy"]["floors"];
  events: { query: string; outcome: Outcome }[];
  flags: RedFlag[];
  /** They name held-back skills, so only curators get them. */
  clusters?: Cluster[];
}

export async function runBattery(
  snapshot: Snapshot,
  gate: Gate,
  queries: string[],
  withClusters: boolean,
): Promise<BatteryReport> {
  const counts = noOutcomes();
  const seen = new Map<string, Unserved & { outcome: Outcome }>();
  const events: BatteryReport["events"] = [];
  for (const query of queries) {
    let result = seen.get(query);
    if (!result) {
      const masked = maskSecrets(query);
      const { outcome, missed } = decide(gate, matchesFor(snapshot, masked));
      result = { query: masked, count: 0, outcome, missed };
      seen.set(query, result);
    }
    result.count++;
    counts[result.outcome]++;
    events.push({ query, outcome: result.outcome });
    await giveWay();
  }
  const unserved = [...seen.values()].filter(({ outcome }) => outcome !== "ok").sort((a, b) => b.count - a.count);
  return {
    ...counts,
    minQuality: gate.policy.minQuality,
    floors: gate.policy.floors,
    events,
    flags: redFlags(counts, admission(snapshot, gate)),
    ...(withClusters && { clusters: clusterUnserved(gate, unserved.slice(0, MOST_CLUSTERED)) }),
  };
}
