import { ceilingOf, ceilingOfRatings, type Gate, NEVER } from "@/lib/core/gate/gate";
import { emptyStep, type Profile, type Step } from "@/lib/core/gate/profile";
import { type KnownSkill, memoFor, type Snapshot } from "../snapshot/snapshot";
import { listingSteps } from "./listing-steps";

/** A proposed policy set against the live one, over the whole catalog. */
export interface Comparison {
  proposed: Gate;
  /** By key: the proposed ceiling, and whether the live policy admits it. */
  ceilings: Int16Array;
  admittedNow: Uint8Array;
  leaving: KnownSkill[];
  entering: KnownSkill[];
  /** By ceiling, from `NEVER` up. */
  steps: Step[];
}

export function compare(snapshot: Snapshot, live: Gate, proposed: Gate): Comparison {
  const { skills } = snapshot;
  const liveCeilings = ceilingsOf(snapshot, live);
  const comparison: Comparison = {
    proposed,
    ceilings: ceilingsOf(snapshot, proposed),
    admittedNow: new Uint8Array(skills.length),
    leaving: [],
    entering: [],
    steps: Array.from({ length: 1002 }, (_, at) => emptyStep(at + NEVER)),
  };
  for (const skill of skills) {
    if (!skill) continue;
    const ceiling = comparison.ceilings[skill.key] as number;
    const now = (liveCeilings[skill.key] as number) >= live.threshold;
    comparison.admittedNow[skill.key] = Number(now);
    if (now !== ceiling >= proposed.threshold) comparison[now ? "leaving" : "entering"].push(skill);
    const step = stepAt(comparison, ceiling);
    step.skills++;
    step.skillsNow += Number(now);
    step.runs += skill.runs;
    step.passes += skill.passes;
    const ratings = ceiling === NEVER && skill.versions[0]?.ratings;
    if (!ratings) continue;
    const held = stepAt(comparison, ceilingOfRatings(ratings));
    held.otherwiseHeld++;
    held.otherwiseHeldNow += Number(now);
  }
  for (const [ceiling, listing] of listingSteps(snapshot, proposed)) stepAt(comparison, ceiling).listing = listing;
  return comparison;
}

/** They do not depend on the threshold, so a move of the slider finds them ready. */
function ceilingsOf(snapshot: Snapshot, gate: Gate): Int16Array {
  return memoFor(snapshot, { ...gate, policy: { ...gate.policy, minQuality: 0 } }, "ceilings", () =>
    Int16Array.from(snapshot.skills, (skill) => (skill ? ceilingOf(gate, skill) : NEVER)),
  );
}

/** Counts a query, asked `count` times, whose relevant skills have these keys. True when the proposal loses it. */
export function replay(comparison: Comparison, keys: ArrayLike<number>, count: number): boolean {
  let ceiling = NEVER;
  let servedNow = 0;
  for (let at = 0; at < keys.length; at++) {
    ceiling = Math.max(ceiling, comparison.ceilings[keys[at] as number] as number);
    servedNow |= comparison.admittedNow[keys[at] as number] as number;
  }
  const step = stepAt(comparison, ceiling);
  step.calls += count;
  step.callsNow += servedNow * count;
  return servedNow === 1 && ceiling < comparison.proposed.threshold;
}

export function profileOf({ steps }: Comparison): Profile {
  return steps.filter((step) => step.skills + step.calls + step.otherwiseHeld > 0 || step.listing);
}

function stepAt({ steps }: Comparison, ceiling: number): Step {
  return steps[ceiling - NEVER] as Step;
}
