import { foldCase } from "@/lib/common/skill-id";
import { compareCodePoints } from "@/lib/common/text";
import { compositeOfSum, type Ratings, weightedSum } from "../quality/quality";
import { blendedScore, defaultBlend } from "../score/blend";
import { type Gate, type GateSkill, type GateVersion, servedVersion } from "./gate";

export const OUTCOMES = ["ok", "no_relevant_skill", "low_quality_filtered"] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type OutcomeCounts = Record<Outcome, number>;

export interface Match<Skill extends GateSkill = GateSkill> {
  skill: Skill;
  relevance: number;
}

export interface Ranked<Skill extends GateSkill = GateSkill> extends Match<Skill> {
  version: GateVersion;
  /** The weighted sum of that version's ratings. */
  sum: number;
  score: number;
}

export interface Decision<Skill extends GateSkill = GateSkill> {
  outcome: Outcome;
  ranked: Ranked<Skill>[];
  /** The most relevant skill, where holding it back made the outcome. */
  missed: Skill | null;
}

/** `standInScore` takes the place of a score with too few runs, under `rankBy: "results"`. */
export function decide<Skill extends GateSkill>(
  gate: Gate,
  matches: Match<Skill>[],
  standInScore = 50,
): Decision<Skill> {
  const { topK, rankBy } = gate.policy;
  const ranked: Ranked<Skill>[] = [];
  let best: Match<Skill> | undefined;
  let bestPassing = -1;
  for (const match of matches) {
    const { skill, relevance } = match;
    if (!best || byRelevance(match, best) < 0) best = match;
    const version = servedVersion(gate, skill);
    if (!version) continue;
    bestPassing = Math.max(bestPassing, relevance);
    const sum = weightedSum(version.ratings as Ratings);
    const worth =
      rankBy === "results"
        ? defaultBlend(sum, blendedScore(skill.executionScore, skill.runs, standInScore))
        : compositeOfSum(sum);
    // Rounded, so that products that are equal on paper tie.
    keepBest(ranked, { skill, relevance, version, sum, score: Math.round(relevance * worth * 1e12) / 1e12 }, topK);
  }
  if (!best) return { outcome: "no_relevant_skill", ranked, missed: null };
  if (bestPassing < best.relevance) return { outcome: "low_quality_filtered", ranked, missed: best.skill };
  return { outcome: "ok", ranked, missed: null };
}

export function byRelevance(a: Match, b: Match): number {
  return b.relevance - a.relevance || compareIds(a.skill.id, b.skill.id);
}

export function compareIds(a: string, b: string): number {
  return compareCodePoints(foldCase(a), foldCase(b));
}

export function noOutcomes(): OutcomeCounts {
  return { ok: 0, no_relevant_skill: 0, low_quality_filtered: 0 };
}

function keepBest<Entry extends Ranked>(ranked: Entry[], entry: Entry, most: number): void {
  let at = ranked.length;
  for (let above = ranked[at - 1]; above; above = ranked[--at - 1]) {
    if ((entry.score - above.score || compareIds(above.skill.id, entry.skill.id)) <= 0) break;
  }
  if (at >= most) return;
  ranked.splice(at, 0, entry);
  if (ranked.length > most) ranked.pop();
}

export function totalCalls(counts: OutcomeCounts): number {
  return OUTCOMES.reduce((sum, outcome) => sum + counts[outcome], 0);
}
