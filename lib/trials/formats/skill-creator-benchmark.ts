import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { conditionNamed } from "@/lib/core/delta/condition";
import { idMaker } from "../content-id";
import { unlessPlaceholder } from "../record-parts";
import { type Fields, fieldsIn, measuredIn, pick, textIn, timeIn } from "./fields";
import { attempt, emptyReading, type Format, type Reading, type Source, skillOf } from "./reading";
import { type FoundRun, findRuns, NO_LABELS, taskNameOf } from "./skill-creator-runs";
import { scoreOf } from "./skill-creator-score";
import { summaryWarnings } from "./skill-creator-summary";

const SUMMARY_KEY = /^(run_?summary|summary|delta)$|with(out)?[_-]skill/i;

const headerOf = (document: Fields): Fields => ({ ...document, ...fieldsIn(document, "metadata") });

function runsOf(document: Fields): FoundRun[] {
  const header = headerOf(document);
  const skill = textIn(header, "skill_name", "skill");
  return findRuns(document, { ...NO_LABELS, skill, model: textIn(header, "executor_model", "model") });
}

function resultOf(found: FoundRun): { outcome: Fields; disagreement: boolean } {
  const grading = fieldsIn(found.run, "grading");
  const nested = [
    grading,
    fieldsIn(grading, "summary"),
    ...["summary", "timing", "result"].map((key) => fieldsIn(found.run, key)),
  ];
  const run: Fields = Object.assign({}, found.run, ...nested);
  const { reward, criteria, disagreement } = scoreOf(run);
  const seconds = measuredIn(run, "time_seconds", "duration_seconds", "total_duration_seconds");
  const outcome = {
    reward,
    error: reward === null ? "The run was not graded." : null,
    criteria,
    totalTokens: measuredIn(run, "tokens", "total_tokens"),
    durationMs: seconds === null ? measuredIn(run, "duration_ms") : Math.round(seconds * 1000),
    costUsd: measuredIn(run, "cost_usd"),
  };
  return { outcome, disagreement };
}

function configurationWarnings(runs: FoundRun[]): string[] {
  const names = new Set(runs.map((run) => run.configuration ?? ""));
  const warnings = [];
  if ([...names].some((name) => conditionNamed(name) === "old_skill")) {
    warnings.push(
      "old_skill is an earlier version of the skill, not a without-skill baseline. Its runs compare versions and give no Skill Delta.",
    );
  }
  if (names.has("baseline")) warnings.push('The configuration "baseline" was read as without_skill.');
  return warnings;
}

/** In `claude_with_skill` the prefix could mean anything, so it is dropped only where the user says it is the model. */
function forModel(document: Fields, model: string | undefined): Fields {
  const unprefixed = (key: string): string =>
    model && key.startsWith(`${model}_`) ? key.slice(model.length + 1) : key;
  return Object.fromEntries(Object.entries(document).map(([key, value]) => [unprefixed(key), value]));
}

function noRuns(document: Fields): AppError {
  const summaries = Object.keys(document).filter((key) => SUMMARY_KEY.test(key));
  const prefix = summaries.map((key) => /^(.+)_with_skill$/.exec(key)?.[1]).find(Boolean);
  const sentences = [
    summaries.length > 0 ? `It has a summary (${summaries.slice(0, 6).join(", ")}) and no runs.` : "It has no runs.",
    'Figures come from runs only: expected a "runs" list, each with an eval_id, a configuration and a result.',
    prefix && `If ${prefix} is a model and its summary lists each eval, read those with --model ${prefix}.`,
  ];
  return new AppError("invalid", sentences.filter(Boolean).join(" "));
}

function read(document: Fields, source: Source): Reading {
  const runs = runsOf(forModel(document, source.options.model));
  if (runs.length === 0) throw noRuns(document);
  skillOf(source, runs.find((run) => run.skill)?.skill ?? null);
  const reading = emptyReading();
  const header = headerOf(document);
  const mergesSkills = source.options.skill !== undefined && new Set(runs.map((run) => run.skill)).size > 1;
  const [idOf, wholeFile] = [idMaker("sc"), digestOf(runs.map((found) => found.run))];
  for (const found of runs) {
    attempt(reading, found.place, () => {
      const name = taskNameOf(found);
      if (name === null) throw new AppError("invalid", "It has no eval_id or eval_name.");
      const condition = conditionNamed(found.configuration ?? "");
      if (condition === null) {
        const given =
          found.configuration === null ? "It has no configuration" : `Its configuration is "${found.configuration}"`;
        throw new AppError("invalid", `${given}: expected with_skill, without_skill, new_skill or old_skill.`);
      }
      const { outcome, disagreement } = resultOf(found);
      if (disagreement)
        reading.warnings.push(`${found.place}: pass_rate disagrees with the run's checks, which are used.`);
      const task = mergesSkills ? `${found.skill}: ${name}` : name;
      const trial = {
        task,
        skills: [skillOf(source, found.skill)],
        condition,
        model: unlessPlaceholder(found.model) ?? source.options.model ?? null,
        ...outcome,
      };
      // Bare counts recur by chance in the next iteration; only a run with its own time or tokens is known by content.
      const distinctive = outcome.durationMs !== null || outcome.totalTokens !== null;
      const id = idOf([trial, pick(found.run, "run_number"), distinctive ? null : wholeFile]);
      const labels = { title: found.name, judge: textIn(header, "grader_model", "judge_model") };
      const record = { id, ...trial, ...labels, at: timeIn(header, "timestamp", "date") };
      reading.trials.push({ place: found.place, record });
    });
  }
  reading.warnings.push(...configurationWarnings(runs), ...summaryWarnings(document, reading.trials));
  return reading;
}

export const skillCreatorBenchmark: Format = {
  name: "skill-creator benchmark",
  recognizes: (document, { file }) =>
    /(^|\/)benchmark[^/]*\.json$/i.test(file.path) ||
    Object.keys(document).some((key) => /^run_?summary$|with(out)?[_-]skill/i.test(key)) ||
    runsOf(document).some((run) => conditionNamed(run.configuration ?? "") !== null),
  read,
};
