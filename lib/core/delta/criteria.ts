import { countsTowardDelta, meanPair } from "./pairs";
import { type CriterionVerdict, type Group, groupsOf, meanOfKnown, type ScoredTrial } from "./trial";

export const CRITERION_OUTCOMES = ["hurt", "missed", "helped", "already_done"] as const;
export type CriterionOutcome = (typeof CRITERION_OUTCOMES)[number];

export type JudgedTrial = ScoredTrial & { criteria: CriterionVerdict[] };
export type Evidence = { model: string | null; score: number; text: string };
/** `rate` is the share of the criterion met, 0..1, over repeats and then models. */
export type CriterionSide = { rate: number; verdicts: number; evidence: Evidence[] };

export type CriterionComparison = Pick<ScoredTrial, "task" | "skills"> &
  Pick<CriterionVerdict, "rubric" | "name" | "weight"> & {
    outcome: CriterionOutcome;
    withSkill: CriterionSide;
    withoutSkill: CriterionSide;
  };

type Sighting = { trial: JudgedTrial; verdict: CriterionVerdict };

/** One repeat in three counts as a change; one in five, or a point of partial credit, is noise. */
const CHANGE = 0.25;
const EVIDENCE_SHOWN = 3;

export function criterionOutcome(withRate: number, withoutRate: number): CriterionOutcome {
  if (withRate - withoutRate >= CHANGE) return "helped";
  if (withoutRate - withRate >= CHANGE) return "hurt";
  return withRate + withoutRate > 1 ? "already_done" : "missed";
}

function sideOf(sightings: Sighting[], rate: number): CriterionSide {
  const evidence = sightings.flatMap(({ trial, verdict }) =>
    verdict.evidence ? [{ model: trial.model, score: verdict.score, text: verdict.evidence }] : [],
  );
  const typicalFirst = groupsOf(evidence, (item) => item)
    .map((same) => same[0])
    .sort((a, b) => Math.abs(a.score - rate) - Math.abs(b.score - rate));
  return { rate, verdicts: sightings.length, evidence: typicalFirst.slice(0, EVIDENCE_SHOWN) };
}

function compareCriterion(sightings: Group<Sighting>): CriterionComparison[] {
  const rateOf = (side: Sighting[]): number => meanOfKnown(side.map(({ verdict }) => verdict.score)) ?? 0;
  const models = groupsOf(sightings, ({ trial }) => [trial.agent, trial.model])
    .map((group) => ({
      withSkill: group.filter(({ trial }) => trial.condition === "with_skill"),
      withoutSkill: group.filter(({ trial }) => trial.condition === "without_skill"),
    }))
    .filter((sides) => sides.withSkill.length > 0 && sides.withoutSkill.length > 0);
  const rates = meanPair(
    models.map((sides) => ({ withSkill: rateOf(sides.withSkill), withoutSkill: rateOf(sides.withoutSkill) })),
  );
  if (!rates) return [];
  const side = (name: "withSkill" | "withoutSkill"): CriterionSide =>
    sideOf(
      models.flatMap((sides) => sides[name]),
      rates[name],
    );
  const { trial, verdict } = sightings[0];
  return [
    {
      task: trial.task,
      skills: trial.skills,
      rubric: verdict.rubric,
      name: verdict.name,
      weight: verdict.weight,
      outcome: criterionOutcome(rates.withSkill, rates.withoutSkill),
      withSkill: side("withSkill"),
      withoutSkill: side("withoutSkill"),
    },
  ];
}

/** Each criterion that one model met or missed under both conditions. The trials must be one judge's. */
export function compareCriteria(trials: readonly JudgedTrial[]): CriterionComparison[] {
  const sightings = trials
    .filter(countsTowardDelta)
    .flatMap((trial) => trial.criteria.map((verdict) => ({ trial, verdict })));
  return groupsOf(sightings, ({ trial, verdict }) => [trial.task, trial.skills, verdict.rubric, verdict.name]).flatMap(
    compareCriterion,
  );
}
