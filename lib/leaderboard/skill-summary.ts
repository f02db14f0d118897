import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay, today } from "@/lib/common/days";
import { TERM_POINTS, type Term, type Totals, termsOf, tokensAreNeutral, unroundedScore } from "@/lib/core/score/score";
import { scoreBoard, scoresOfOne } from "@/lib/runs/score-board";
import type { SkillRef } from "@/lib/skills/skill";
import { describeSkills } from "./describe-skills";
import type { Breakdown, Skill, View } from "./schemas";

export interface SkillSummary extends Skill {
  asOf: string;
  globalP90: number | null;
  medianScore: number;
  /** Null with no score. */
  breakdown: Breakdown | null;
}

function breakdownOf(totals: Totals, p90: number | null): Breakdown | null {
  if (totals.runs === 0) return null;
  const values = termsOf(totals, p90);
  const term = (name: Term, neutral: boolean): Breakdown["successRate"] => ({
    value: values[name],
    points: TERM_POINTS[name] * values[name],
    possible: TERM_POINTS[name],
    neutral,
  });
  return {
    successRate: term("success", false),
    normalizedAgentRating: term("rating", totals.ratingCount === 0),
    tokenEfficiency: term("tokens", tokensAreNeutral(totals, p90)),
    unrounded: unroundedScore(totals, p90),
    globalP90: p90,
    passes: totals.passes,
  };
}

/** `ranked` makes `blend` and `medianScore` those of this view's leaderboard, at the cost of loading it. */
export async function skillSummary(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  { asOf = today(), ...filter }: View = {},
  { ranked = false } = {},
): Promise<SkillSummary> {
  permit(actor, "read");
  const board = await (ranked ? scoreBoard(db, asOf, filter) : scoresOfOne(db, skill.id, asOf, filter));
  const [described] = await describeSkills(db, [skill.id], board, { asOf, ...filter });
  const breakdown = breakdownOf(board.totals(skill.id), board.p90);
  return { ...(described as Skill), asOf: formatDay(asOf), globalP90: board.p90, medianScore: board.median, breakdown };
}
