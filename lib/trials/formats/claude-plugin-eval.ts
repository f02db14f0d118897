import { AppError } from "@/lib/common/errors";
import { conditionNamed } from "@/lib/core/delta/condition";
import { type CriterionVerdict, meanOfKnown, rubricScore } from "@/lib/core/delta/trial";
import { idMaker } from "../content-id";
import {
  booleanIn,
  type Fields,
  fieldsIn,
  isFields,
  listIn,
  measuredIn,
  numberIn,
  pick,
  textIn,
  timeIn,
} from "./fields";
import { attempt, emptyReading, type Format, type Placed, type Reading, type Source, skillOf } from "./reading";

const SOLVER_RAN_OUT = /timed? ?out|max(imum)?[ _-]?(number of )?turns|turn (cap|limit)/i;
const PROVIDER_BROKE =
  /api error|(rate|usage|session|weekly)[ _-]?limit|overloaded|authenticat|credit balance|\b(401|429|5\d\d)\b(?! ?m?s)/i;
const JUDGE_BROKE = /^(grader threw|judge (call )?(failed|error|timed out))/i;

function verdictsOf(run: Fields): CriterionVerdict[] {
  // A grader that only checks whether the skill fired is not scored: the baseline could never pass it.
  const scored = listIn(run, "graders").filter(
    (grader): grader is Fields => isFields(grader) && grader.scored !== false,
  );
  return scored.map((grader) => {
    const [name, passed] = [textIn(grader, "name"), booleanIn(grader, "passed")];
    if (name === null || passed === null) throw new AppError("invalid", 'Each grader needs a "name" and "passed".');
    const weight = numberIn(grader, "weight") ?? 1;
    return { rubric: "goalCompletion", name, weight, score: Number(passed), evidence: textIn(grader, "explanation") };
  });
}

/** The tool scores a broken run 0. Only a solver's own failure is a result. */
function breakageOf(run: Fields, verdicts: CriterionVerdict[]): string | null {
  const error = textIn(run, "error");
  if (run.skippedPaidGraders === true) return "Its paid graders were skipped at the cost ceiling.";
  if (run.aborted) return `The run was aborted: ${textIn(fieldsIn(run, "aborted"), "reason") ?? "no reason given"}`;
  const judge = verdicts.find((verdict) => JUDGE_BROKE.test(verdict.evidence ?? ""));
  if (judge) return judge.evidence;
  if (run.endedOnApiError === true) return error ?? "The run ended on an API error.";
  if (error === null) return null;
  return PROVIDER_BROKE.test(error) || (verdicts.length === 0 && !SOLVER_RAN_OUT.test(error)) ? error : null;
}

function outcomeOf(run: unknown): Fields {
  if (!isFields(run)) throw new AppError("invalid", "Expected an object with a score.");
  const criteria = verdictsOf(run);
  const error = breakageOf(run, criteria);
  const reward = numberIn(run, "score");
  if (error === null && reward === null && rubricScore(criteria, "goalCompletion") === null) {
    throw new AppError("invalid", 'It has no "score" and no graded checks.');
  }
  const seconds = measuredIn(run, "durationSeconds");
  const usage = { costUsd: measuredIn(run, "costUsd"), durationMs: seconds && Math.round(seconds * 1000) };
  return { ...(error === null ? { reward, criteria } : { error }), ...usage, at: timeIn(run, "startedAt") };
}

function summaryWarning(item: Fields, trials: Placed[]): string[] {
  const meanOf = (condition: string): number | null =>
    meanOfKnown(trials.map(({ record }) => (record.condition === condition ? numberIn(record, "reward") : null)));
  const [claimed, withSkill, without] = [
    pick(fieldsIn(item, "aggregates"), "delta"),
    meanOf("with_skill"),
    meanOf("without_skill"),
  ];
  if (typeof claimed !== "number" || withSkill === null || without === null) return [];
  if (Math.abs(withSkill - without - claimed) <= 0.011) return [];
  return [
    `Its summary gives "${item.name}" a delta of ${claimed}, and its runs ${(withSkill - without).toFixed(2)}. The runs are used.`,
  ];
}

function read(document: Fields, source: Source): Reading {
  const reading = emptyReading();
  const suite = fieldsIn(document, "suite");
  const plugins = listIn(suite, "plugins").flatMap((plugin) => (isFields(plugin) && textIn(plugin, "name")) || []);
  const skills = source.options.skill || plugins.length === 0 ? [skillOf(source, null)] : plugins;
  const idOf = idMaker("cpe");
  for (const [index, item] of listIn(document, "cases").entries()) {
    const fields = isFields(item) ? item : {};
    const arms = Object.entries(fieldsIn(fields, "arms"));
    if (arms.length === 0) reading.refused.push({ place: `cases[${index}]`, message: 'It has no "arms", so no runs.' });
    const model = textIn(suite, "modelOverride", "model") ?? textIn(fields, "model");
    const labels = {
      task: textIn(fields, "name"),
      skills,
      agent: "claude-code",
      model,
      judge: textIn(suite, "judgeModel"),
    };
    const before = reading.trials.length;
    for (const [arm, runs] of arms) {
      for (const [repeat, run] of (Array.isArray(runs) ? runs : [runs ?? []].flat()).entries()) {
        const place = `cases[${index}].arms.${arm}[${repeat}]`;
        attempt(reading, place, () => {
          const trial = { ...labels, condition: conditionNamed(arm) ?? arm, ...outcomeOf(run) };
          reading.trials.push({ place, record: { id: idOf([trial, document.startedAt]), ...trial } });
        });
      }
    }
    reading.warnings.push(...summaryWarning(fields, reading.trials.slice(before)));
  }
  if (reading.trials.length + reading.refused.length === 0) {
    throw new AppError("invalid", "It has a summary and no runs: expected cases[].arms.with and cases[].arms.without.");
  }
  if (document.partial === true)
    reading.warnings.push(`The suite stopped early (${document.partialReason ?? "no reason given"}).`);
  if (suite.ablation === "none")
    reading.warnings.push("It was run with --ablation none, so it has no baseline and gives no delta.");
  return reading;
}

export const claudePluginEval: Format = {
  name: "claude plugin eval",
  recognizes: (document) =>
    listIn(document, "cases").some((item) => isFields(item) && "arms" in item) ||
    ("claudeVersion" in document && "aggregates" in document),
  read,
};
