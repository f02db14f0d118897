import { z } from "zod";
import { ROLLOUT_STATES, type RolloutState } from "@/db/schema/rollouts";
import { WARNINGS } from "@/lib/core/comparison/comparison";
import { VERDICTS } from "@/lib/core/comparison/sequential";
import { FACTORS } from "./other-differences";

const figure = z.number().nullable();
const interval = z.tuple([z.number(), z.number()]).nullable().describe("95%, at every look at once.");
const sides = <Side extends z.ZodType>(side: Side) => z.object({ version: side, against: side });
const measure = sides(figure).extend({ difference: figure, interval });

const figuresSchema = z.object({
  version: z.string(),
  against: z.string(),
  difference: figure.describe("In success, in points."),
  interval,
  verdict: z.enum(VERDICTS),
  summary: z.string(),
  moreRuns: figure.describe("While it is too early: about how many more outcomes would tell."),
  success: measure,
  rating: measure,
  tokens: measure,
  counts: sides(z.object({ runs: z.int(), passes: z.int(), units: z.int(), uses: z.int() })),
  warnings: z.array(z.object({ code: z.enum(WARNINGS), message: z.string() })),
});

const days = z
  .array(z.object({ day: z.string(), difference: figure, interval, runs: sides(z.int()) }))
  .describe("As it stood at the end of each day that has runs.");

export const rolloutSchema = figuresSchema.extend({
  id: z.int(),
  deployment: z.string(),
  skill: z.string(),
  share: z.number(),
  state: z.enum(ROLLOUT_STATES),
  startedAt: z.string(),
  dueAt: z.string(),
  closedAt: z.string().nullable(),
  overdue: z.boolean().describe("Its time has run out with no verdict."),
  heldBack: z.boolean().describe("It was rolled back, and no curator has said otherwise."),
  laterRollout: z.int().nullable().describe("The newest of the same version here, which takes all decisions on it."),
  decidedBy: z.string().nullable(),
  reason: z.string().nullable(),
});

export const rolloutDetailsSchema = rolloutSchema.extend({ days, offAssignment: z.int(), unassigned: z.int() });

export const comparisonSchema = figuresSchema.extend({
  randomised: z.boolean().describe("Only runs that a rollout assigned are counted."),
  hasRollout: z.boolean().describe("A rollout has set these two against each other."),
  rollout: z
    .object({ id: z.int(), deployment: z.string(), state: z.enum(ROLLOUT_STATES) })
    .nullable()
    .describe("That set these two against each other; for curators and the skill's authors."),
  periods: sides(z.object({ from: z.string(), to: z.string() }).nullable()),
  otherDifferences: z.array(sides(z.number()).extend({ factor: z.enum(FACTORS), value: z.string().nullable() })),
  days,
});

export type ListedRollout = z.output<typeof rolloutSchema>;
export type RolloutDetails = z.output<typeof rolloutDetailsSchema>;
export type RunComparison = z.output<typeof comparisonSchema>;
export type DayStanding = z.output<typeof days>[number];

export const CHOICES = ["promote", "roll_back", "extend", "retry"] as const;
export type Choice = (typeof CHOICES)[number];

export const STATE_WORDS: Record<RolloutState, string> = {
  running: "is running",
  promoted: "has been promoted",
  rolled_back: "has been rolled back",
  ended: "has ended",
};

export function choicesFor({ state, heldBack, laterRollout }: ListedRollout): Choice[] {
  if (laterRollout !== null) return [];
  if (state === "running") return ["promote", "roll_back", "extend"];
  if (state === "promoted") return ["roll_back"];
  return heldBack ? ["retry", "promote"] : ["promote", "roll_back"];
}
