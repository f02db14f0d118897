import { posix } from "node:path";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import type { CriterionVerdict } from "@/lib/core/delta/trial";
import { readCompanion } from "./documents";
import { type Fields, fieldsIn, isFields, listIn, measuredIn, numberIn, textIn, timeIn } from "./fields";
import { harborCondition } from "./harbor-condition";
import { attempt, emptyReading, type Format, type Reading, type Source } from "./reading";
import { beside } from "./task-files";

/** Harbor raises this for any exit that it has no pattern for, and its earlier versions had no patterns. */
const ANY_EXIT = /NonZeroAgentExit/i;
const PROVIDER_FAILED =
  /(invalid|incorrect|missing|no)[ _-](x-)?api[ _-]?key|authentication[ _](error|failed)|unauthori[sz]ed|not logged in|\/login|credit balance|insufficient_quota|usage limit|rate[ _]limit[ _](error|exceeded|reached)|too many requests|overloaded|API Error|stream disconnected|model[ _]not[ _]found|command not found/i;
const SOLVER_FAILED = /AgentTimeout|Context(Length|Window)|Output(Length|Token)|^(idle_)?timeout$|agent timed out/i;
const REFERENCE_AGENTS = ["oracle", "nop"];

function rewardOf(result: Fields): number | null {
  const rewards = { ...fieldsIn(result, "rewards"), ...fieldsIn(fieldsIn(result, "verifier_result"), "rewards") };
  const names = Object.keys(rewards);
  if (names.length > 1 && !names.includes("reward")) {
    throw new AppError("invalid", `It has several rewards (${names.join(", ")}) and none named "reward".`);
  }
  return numberIn(rewards, "reward", ...names.slice(0, names.length === 1 ? 1 : 0));
}

/** A solver that ran out of time keeps what the verifier gave it. Anything else that broke is no result. */
function breakageOf(result: Fields, reward: number | null): string | null {
  const exception = fieldsIn(result, "exception_info");
  const kind = textIn(exception, "exception_type") ?? textIn(result, "verifier_error", "error_category", "error");
  if (reward !== null && kind !== null && ANY_EXIT.test(kind)) {
    // The message starts with the command, which holds the task's own words.
    const message = textIn(exception, "exception_message") ?? "";
    const output = message.slice(Math.max(0, message.lastIndexOf("\nstdout:")));
    const hasWorked = reward > 0 || measuredIn(fieldsIn(result, "agent_result"), "n_output_tokens") !== null;
    if (hasWorked && !PROVIDER_FAILED.test(output)) return null;
  }
  if (reward !== null && (kind === null || SOLVER_FAILED.test(kind))) return null;
  return [kind ?? "The verifier gave no reward.", textIn(exception, "exception_message")].filter(Boolean).join(": ");
}

function testsOf(report: Fields): CriterionVerdict[] {
  return listIn(fieldsIn(report, "results"), "tests").flatMap((test): CriterionVerdict[] => {
    if (!isFields(test) || (test.status !== "passed" && test.status !== "failed")) return [];
    const [name, evidence] = [textIn(test, "name"), textIn(test, "message")];
    return name
      ? [{ rubric: "goalCompletion", name, weight: 1, score: Number(test.status === "passed"), evidence }]
      : [];
  });
}

function durationOf(result: Fields): number | null {
  const phase = fieldsIn(result, "agent_execution");
  const [start, end] = [timeIn(phase, "started_at"), timeIn(phase, "finished_at")];
  if (start && end) return Math.max(0, Date.parse(end) - Date.parse(start));
  const seconds = measuredIn(fieldsIn(result, "timing"), "agent_execution");
  return seconds && Math.round(seconds * 1000);
}

function trialOf(result: Fields, report: Fields, { file, options }: Source): Fields {
  const task = posix.basename(textIn(result, "task_name") ?? "");
  if (!task) throw new AppError("invalid", "It has no task_name.");
  const [agent, configured] = [fieldsIn(result, "agent_info"), fieldsIn(fieldsIn(result, "config"), "agent")];
  const usage = fieldsIn(result, "agent_result");
  const reward = rewardOf(result);
  const error = breakageOf(result, reward);
  const skills = [options.skill ?? `skillsbench/${task}`];
  return {
    id: `harbor-${digestOf([result.id ?? result, skills])}`,
    task,
    skills,
    agent: textIn(agent, "name") ?? textIn(configured, "name") ?? textIn(result, "agent", "agent_name"),
    model: textIn(fieldsIn(agent, "model_info"), "name") ?? textIn(configured, "model_name") ?? textIn(result, "model"),
    condition: options.condition ?? harborCondition(result, task, file.path),
    ...(error === null ? { reward, criteria: testsOf(report) } : { error }),
    // Harbor's input count already includes cached tokens.
    inputTokens: measuredIn(usage, "n_input_tokens"),
    outputTokens: measuredIn(usage, "n_output_tokens"),
    totalTokens: measuredIn(usage, "total_tokens"),
    costUsd: measuredIn(usage, "cost_usd"),
    durationMs: durationOf(result),
    at: timeIn(result, "started_at"),
  };
}

/** A job's own result.json is a summary. Its trials are read from their folders, or from it where it lists them. */
function trialsOfJob(job: Fields, { file, files }: Source): Fields[] {
  const inJob = (path: string): boolean =>
    path !== file.path && posix.basename(path) === "result.json" && posix.join(path, "../..") === beside(file);
  if ([...files.keys()].some(inJob)) return [];
  const listed = listIn(job, "trial_results").filter(isFields);
  if (listed.length > 0) return listed;
  throw new AppError(
    "invalid",
    "It is a job's summary and has no runs. Give the job's folder, which holds a folder for each trial.",
  );
}

async function read(document: Fields, source: Source): Promise<Reading> {
  const reading = emptyReading();
  const isJob = "n_total_trials" in document;
  const report = isJob ? {} : await readCompanion(source, "verifier/ctrf.json");
  for (const [index, result] of (isJob ? trialsOfJob(document, source) : [document]).entries()) {
    const place = isJob ? `trial_results[${index}]` : "trial";
    const agent = textIn(fieldsIn(result, "agent_info"), "name") ?? textIn(result, "agent") ?? "";
    if (REFERENCE_AGENTS.includes(agent))
      reading.warnings.push(`Trials of the ${agent} agent check a task, not a model, and were passed over.`);
    else attempt(reading, place, () => reading.trials.push({ place, record: trialOf(result, report, source) }));
  }
  if (reading.trials.length > 0 && !source.options.skill) {
    reading.warnings.push(
      "Harbor does not name skills, so each task's are filed as skillsbench/TASK. Give --skill to name one.",
    );
  }
  return reading;
}

export const harborJob: Format = {
  name: "Harbor job",
  recognizes: (document) =>
    "n_total_trials" in document ||
    ("task_name" in document &&
      ["verifier_result", "agent_info", "trial_name", "skill_mode"].some((key) => key in document)),
  read,
};
