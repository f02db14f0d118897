import { type Day, windowStart } from "@/lib/common/days";
import { addTotals, emptyTotals, type Totals } from "@/lib/core/score/score";
import type { Change } from "../changes";
import { bandOf } from "./token-bands";

export interface Rollup {
  skillId: number;
  day: Day;
  keyId: number;
  trusted: boolean;
  source: string;
  model: string;
  version: string;
  runs: number;
  passes: number;
  verified: number;
  stars: number[];
  tokenRuns: number;
  tokenSum: number;
  inheritedSum: number;
  unknown: number;
  interrupted: number;
  skipped: number;
}

export interface Volume {
  day: Day;
  model: string;
  source: string;
  runs: number;
  passes: number;
}

export interface Decided extends Pick<Rollup, "skillId" | "day" | "source" | "model" | "version" | "runs" | "passes"> {
  decider: string;
}

export interface Used extends Pick<Rollup, "skillId" | "day" | "source" | "model" | "version" | "runs" | "unknown"> {
  machine: string;
  invokedBy: string;
}

export type DailyCounts = Map<Day, Map<number, number>>;

/** What a set of changes adds to each derived table. */
export interface Folded {
  rollups: Map<string, Rollup>;
  days: Map<string, Totals & { skillId: number; day: Day }>;
  volume: Map<string, Volume>;
  deciders: Map<string, Decided>;
  uses: Map<string, Used>;
  unknown: Map<string, Omit<Volume, "passes">>;
  runsByKey: Map<number, number>;
  tokenCounts: DailyCounts;
  tokenBands: DailyCounts;
  /** Every skill touched, with what its totals gain within the window. */
  totals: Map<number, Totals>;
}

function entry<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

function count(counts: DailyCounts, day: Day, value: number, sign: number): void {
  const ofDay = entry(counts, day, () => new Map<number, number>());
  ofDay.set(value, (ofDay.get(value) ?? 0) + sign);
}

function addOutcome(
  into: Pick<Totals, "runs" | "passes" | "tokenRuns" | "tokenSum">,
  sign: number,
  success: boolean,
  tokens: number | null,
): void {
  into.runs += sign;
  if (success) into.passes += sign;
  if (tokens === null) return;
  into.tokenRuns += sign;
  into.tokenSum += sign * tokens;
}

function addUse(folded: Folded, use: Omit<Used, "runs" | "unknown">, sign: number, isUnknown: boolean): void {
  const { skillId, day, source, model, version, machine, invokedBy } = use;
  const key = `${skillId} ${day} ${invokedBy} ${source} ${model}\0${version}\0${machine}`;
  const used = entry(folded.uses, key, () => ({ ...use, runs: 0, unknown: 0 }));
  used.runs += sign;
  if (!isUnknown) return;
  used.unknown += sign;
  entry(folded.unknown, `${day} ${source} ${model}`, () => ({ day, model, source, runs: 0 })).runs += sign;
}

export function fold(changes: Iterable<Change>, windowDay: Day): Folded {
  const folded: Folded = {
    rollups: new Map(),
    days: new Map(),
    volume: new Map(),
    deciders: new Map(),
    uses: new Map(),
    unknown: new Map(),
    runsByKey: new Map(),
    tokenCounts: new Map(),
    tokenBands: new Map(),
    totals: new Map(),
  };
  for (const change of changes) {
    const [
      sign,
      skillId,
      keyId,
      trusted,
      day,
      givenSource,
      givenModel,
      givenVersion,
      success,
      verified,
      rating,
      skipped,
      tokens,
      inherited = 0,
      decider,
      interrupted,
      machine,
      invokedBy,
    ] = change;
    const [source, model, version] = [givenSource ?? "agent", givenModel ?? "", givenVersion ?? ""];
    entry(folded.totals, skillId, emptyTotals);
    const rollup = entry(
      folded.rollups,
      `${skillId} ${day} ${keyId} ${trusted} ${source} ${model}\0${version}`,
      () => ({
        skillId,
        day,
        keyId,
        trusted,
        source,
        model,
        version,
        runs: 0,
        passes: 0,
        verified: 0,
        stars: [0, 0, 0, 0, 0],
        tokenRuns: 0,
        tokenSum: 0,
        inheritedSum: 0,
        unknown: 0,
        interrupted: 0,
        skipped: 0,
      }),
    );
    folded.runsByKey.set(keyId, (folded.runsByKey.get(keyId) ?? 0) + sign);
    if (skipped) rollup.skipped += sign;
    // A change that ends before `machine` was queued before these two rollups were filled from the raw runs.
    if (trusted && machine !== undefined && (success === null || machine || invokedBy)) {
      const use = { skillId, day, source, model, version, machine: machine ?? "", invokedBy: invokedBy ?? "" };
      addUse(folded, use, sign, success === null);
    }
    if (success === null) {
      rollup.unknown += sign;
      if (interrupted) rollup.interrupted += sign;
      continue;
    }
    addOutcome(rollup, sign, success, tokens);
    rollup.inheritedSum += sign * inherited;
    if (verified) rollup.verified += sign;
    if (rating !== null) rollup.stars[rating - 1] = (rollup.stars[rating - 1] ?? 0) + sign;
    if (!trusted) continue;

    if (decider) {
      const decided = entry(folded.deciders, `${skillId} ${day} ${decider} ${source} ${model}\0${version}`, () => ({
        skillId,
        day,
        decider,
        source,
        model,
        version,
        runs: 0,
        passes: 0,
      }));
      decided.runs += sign;
      if (success) decided.passes += sign;
    }
    const volume = entry(folded.volume, `${day} ${source} ${model}`, () => ({
      day,
      model,
      source,
      runs: 0,
      passes: 0,
    }));
    volume.runs += sign;
    if (success) volume.passes += sign;
    if (tokens !== null) {
      count(folded.tokenCounts, day, tokens, sign);
      count(folded.tokenBands, day, bandOf(tokens), sign);
    }
    const totals = entry(folded.days, `${skillId} ${day}`, () => ({ skillId, day, ...emptyTotals() }));
    addOutcome(totals, sign, success, tokens);
    if (rating !== null) {
      totals.ratingCount += sign;
      totals.ratingSum += sign * rating;
    }
  }
  for (const ofDay of folded.days.values()) {
    const inWindow = ofDay.day <= windowDay && ofDay.day >= windowStart(windowDay);
    if (inWindow) addTotals(entry(folded.totals, ofDay.skillId, emptyTotals), ofDay);
  }
  return folded;
}
