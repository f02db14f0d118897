import { NEVER } from "./gate";
import { addListing, type Listing, noListing } from "./listing";

/** What passes a proposed policy up to one threshold and no further. */
export interface Step {
  /** In thousandths, or `NEVER`. */
  ceiling: number;
  skills: number;
  /** Those of them that the live policy admits. */
  skillsNow: number;
  runs: number;
  passes: number;
  /** Past calls whose last skill goes above this threshold, and those of them that have a skill now. */
  calls: number;
  callsNow: number;
  /** Skills of this composite that some other rule holds back. They are counted in `skills` under `NEVER`. */
  otherwiseHeld: number;
  /** Those of them that the live policy admits. */
  otherwiseHeldNow: number;
  /** What the listing loses above this threshold. Negative where an earlier, longer version takes over. */
  listing?: Listing;
}

/** At most 1,002 steps, whatever the size of the catalog: enough to answer for every threshold in a browser. */
export type Profile = Step[];

export interface Standing {
  admitted: number;
  rejected: number;
  leaving: number;
  entering: number;
  admittedRuns: { runs: number; passes: number };
  rejectedRuns: { runs: number; passes: number };
  calls: number;
  callsServed: number;
  callsLost: number;
  callsGained: number;
  listing: Listing;
}

export function emptyStep(ceiling: number): Step {
  return {
    ceiling,
    skills: 0,
    skillsNow: 0,
    runs: 0,
    passes: 0,
    calls: 0,
    callsNow: 0,
    otherwiseHeld: 0,
    otherwiseHeldNow: 0,
  };
}

export function standingAt(profile: Profile, threshold: number): Standing {
  const above = total(profile.filter((step) => step.ceiling >= threshold));
  const below = total(profile.filter((step) => step.ceiling < threshold));
  return {
    admitted: above.skills,
    rejected: below.skills,
    leaving: below.skillsNow,
    entering: above.skills - above.skillsNow,
    admittedRuns: { runs: above.runs, passes: above.passes },
    rejectedRuns: { runs: below.runs, passes: below.passes },
    calls: above.calls + below.calls,
    callsServed: above.calls,
    callsLost: below.callsNow,
    callsGained: above.calls - above.callsNow,
    listing: profile.reduce(
      (sum, { ceiling, listing }) => (listing && ceiling >= threshold ? addListing(sum, listing) : sum),
      noListing(),
    ),
  };
}

/** The highest threshold that loses no query, as a fraction. Null where none has a skill now, or other rules lose one. */
export function highestSafeThreshold(profile: Profile): number | null {
  const lowest = Math.min(...profile.filter((step) => step.callsNow > 0).map((step) => step.ceiling));
  return lowest === NEVER || lowest === Infinity ? null : lowest / 1000;
}

function total(steps: Step[]): Step {
  const sum = emptyStep(NEVER);
  for (const step of steps) {
    for (const key of ["skills", "skillsNow", "runs", "passes", "calls", "callsNow"] as const) sum[key] += step[key];
  }
  return sum;
}
