import { giveWay } from "@/lib/common/give-way";
import { type Gate, gateOf, servedVersion } from "@/lib/core/gate/gate";
import type { Policy } from "@/lib/core/gate/policy";
import { decide, noOutcomes, type OutcomeCounts } from "@/lib/core/gate/rank";
import { USER_ONLY } from "@/lib/search/document";
import { keysWith } from "@/lib/search/search-index";
import { matchesFor, type Snapshot } from "../snapshot/snapshot";

export interface BatteryQuery {
  query: string;
  /** Ids or bare names of the skills that should answer it, where known. */
  relevant?: string[];
}

export interface SweepRow extends OutcomeCounts {
  minQuality: number;
  admitted: number;
  /** Of the queries that name their skills, the share that got one of them; null when none does. */
  hitRate: number | null;
}

export interface Sweep {
  queries: number;
  labelled: number;
  topK: number;
  thresholds: SweepRow[];
  violations: string[];
  passed: boolean;
}

const MOST_VIOLATIONS = 50;

/** Runs a battery at thresholds from 0 to 1, and checks the gate's two promises against the ratings themselves. */
export async function sweep(
  snapshot: Snapshot,
  policy: Policy,
  battery: BatteryQuery[],
  serve = servedVersion,
): Promise<Sweep> {
  const thresholds = [...new Set([...Array.from({ length: 11 }, (_, at) => at / 10), policy.minQuality])].sort(
    (a, b) => a - b,
  );
  const violations = new Set<string>();
  const rows: { gate: Gate; admitted: number; outcomes: OutcomeCounts; hits: number }[] = [];
  let before: Set<string> | undefined;
  for (const minQuality of thresholds) {
    const gate = gateOf({ ...policy, minQuality });
    const admitted = new Set<string>();
    for (const skill of snapshot.skills) {
      const version = skill && serve(gate, skill);
      if (!version) continue;
      admitted.add(skill.id);
      if (!version.ratings?.safety || !version.ratings.executability)
        violations.add(`${skill.id} is hard-blocked, yet admitted.`);
      if (before && !before.has(skill.id))
        violations.add(`${skill.id} enters as the threshold rises to ${minQuality}.`);
    }
    before = admitted;
    rows.push({ gate, admitted: admitted.size, outcomes: noOutcomes(), hits: 0 });
    await giveWay();
  }
  for (const { query, relevant = [] } of battery) {
    const matches = matchesFor(snapshot, query);
    for (const row of rows) {
      const { outcome, ranked } = decide(row.gate, matches, snapshot.standInScore);
      row.outcomes[outcome]++;
      if (ranked.some(({ skill }) => relevant.some((name) => names(name, skill.id)))) row.hits++;
      for (const { skill, version } of ranked) {
        if (!version.ratings?.safety || !version.ratings.executability)
          violations.add(`${skill.id} is hard-blocked, yet returned.`);
      }
    }
    await giveWay();
  }
  const labelled = battery.filter(({ relevant }) => relevant?.length).length;
  return {
    queries: battery.length,
    labelled,
    topK: policy.topK,
    thresholds: rows.map(({ gate, admitted, outcomes, hits }) => ({
      minQuality: gate.policy.minQuality,
      admitted,
      ...outcomes,
      hitRate: labelled ? hits / labelled : null,
    })),
    violations: [...violations].slice(0, MOST_VIOLATIONS),
    passed: violations.size === 0,
  };
}

/** Each skill's synthetic queries and its description. A skill that no model may choose answers none, and so gives none. */
export function batteryFromSkills(
  snapshot: Snapshot,
  skills: { id: string; description: string; syntheticQueries: readonly string[] }[],
): BatteryQuery[] {
  const userOnly = new Set(keysWith(snapshot.index, USER_ONLY).map((key) => snapshot.skills[key]?.id));
  return skills
    .filter(({ id }) => !userOnly.has(id))
    .flatMap(({ id, description, syntheticQueries }) =>
      [...syntheticQueries, description].filter((query) => query.trim()).map((query) => ({ query, relevant: [id] })),
    );
}

function names(name: string, id: string): boolean {
  return `/${id.toLowerCase()}`.endsWith(`/${name.toLowerCase()}`);
}
