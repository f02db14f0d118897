import { DAY_MS } from "@/lib/common/days";
import { type Clump, findStep, rateOf } from "./step";

export const DRIFT = {
  /** How far back a skill's past reaches, and how long ago a fall may have begun. */
  pastDays: 42,
  recentDays: 14,
  /** Observations that must come before a fall. */
  leastPast: 20,
  /** A steady skill is to raise a false alert no more than once in so many days, and a fallen one to seem recovered. */
  falseAlertDays: 10_000,
  falseRecoveryDays: 100,
  /** The observed fall that is worth telling, and the one under which it is over. */
  leastFall: 0.1,
  goneFall: 0.05,
};

export interface Fall {
  since: number;
  /** The rates on either side of `since`. */
  before: number;
  after: number;
}

/** A time whose observations are no part of the skill's normal past: a fall that is over. */
export type Span = [from: number, until: number];

const flipped = (clump: Clump): Clump => ({ ...clump, sum: clump.count - clump.sum });

/** When the rate came back to about what it was, or null while it has not. Clumps are in order of time. */
export function findRecovery(clumps: Clump[], { since, before }: Pick<Fall, "since" | "before">): number | null {
  let rest = clumps.filter(({ at }) => at >= since);
  if (rest.length === 0) return null;
  if (rateOf(rest) >= before - DRIFT.goneFall) return since;
  for (;;) {
    const at = findStep(rest.map(flipped), 1, DRIFT.falseRecoveryDays);
    if (at === null) return null;
    const fallen = rateOf(rest.slice(0, at));
    rest = rest.slice(at);
    if (rateOf(rest) >= before - Math.max(DRIFT.goneFall, Math.min(DRIFT.leastFall, (before - fallen) / 4)))
      return (rest[0] as Clump).at;
  }
}

/** A fall that began lately and still lasts, or null. Clumps are in order of time. */
export function findFall(all: Clump[], now: number, over: Span[] = [], leastPast = DRIFT.leastPast): Fall | null {
  const clumps = all.filter(({ at }) => !over.some(([from, until]) => at >= from && at < until));
  const earliest = Math.max(now - DRIFT.recentDays * DAY_MS, ...over.map(([, until]) => until));
  let past = 0;
  const first = clumps.findIndex(({ at, count }) => {
    past += count;
    return past - count >= leastPast && at >= earliest;
  });
  const at = first < 0 ? null : findStep(clumps, first, DRIFT.falseAlertDays);
  if (at === null) return null;
  const fall = {
    since: (clumps[at] as Clump).at,
    before: rateOf(clumps.slice(0, at)),
    after: rateOf(clumps.slice(at)),
  };
  if (fall.before - fall.after < DRIFT.leastFall) return null;
  const recovered = findRecovery(clumps, fall);
  return recovered === null ? fall : findFall(all, now, [...over, [fall.since, recovered + 1]], leastPast);
}
