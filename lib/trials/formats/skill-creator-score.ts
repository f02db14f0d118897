import { AppError } from "@/lib/common/errors";
import type { CriterionVerdict } from "@/lib/core/delta/trial";
import { booleanIn, type Fields, isFields, numberIn, pick, textIn } from "./fields";

/** A rate is published to two places, so it may be this far from its counts. */
const ROUNDING = 0.0101;

export type RunScore = { reward: number | null; criteria: CriterionVerdict[]; disagreement: boolean };

function verdictsOf(run: Fields): CriterionVerdict[] | null {
  const expectations = pick(run, "expectations", "assertions", "assertion_results");
  if (!Array.isArray(expectations)) return [];
  const verdicts = expectations.flatMap((item): CriterionVerdict[] => {
    if (!isFields(item)) return [];
    const name = textIn(item, "text", "assertion", "description", "name", "id");
    const passed = booleanIn(item, "passed", "pass", "met", "result", "status");
    if (name === null || passed === null) return [];
    const evidence = textIn(item, "evidence", "reason", "details");
    return [{ rubric: "goalCompletion", name, weight: 1, score: Number(passed), evidence }];
  });
  return verdicts.length === expectations.length ? verdicts : null;
}

function countedRate(run: Fields): number | null {
  const count = pick(run, "passed", "pass", "pass_count", "assertions_passed");
  if (typeof count === "boolean" || Array.isArray(count)) return null;
  const passed = numberIn(run, "passed", "pass", "pass_count", "assertions_passed");
  const failed = Array.isArray(pick(run, "failed")) ? null : numberIn(run, "failed", "fail");
  const total =
    numberIn(run, "total", "total_assertions", "assertions_total") ??
    (passed !== null && failed !== null ? passed + failed : null);
  if (passed === null || !total) return null;
  if (passed < 0 || passed > total) throw new AppError("invalid", `It passed ${passed} checks of ${total}.`);
  return passed / total;
}

function statedRate(run: Fields): number | null {
  const stated = pick(run, "pass_rate");
  if (isFields(stated)) return numberIn(stated, "mean");
  const percent = typeof stated === "string" ? /^\s*(\d+(?:\.\d+)?)\s*%\s*$/.exec(stated) : null;
  return percent ? Number(percent[1]) / 100 : numberIn(run, "pass_rate");
}

/** The stated pass rate, unless the run's own checks contradict it. A null reward means that nothing was graded. */
export function scoreOf(run: Fields): RunScore {
  const criteria = verdictsOf(run) ?? [];
  const checked =
    criteria.length > 0 ? criteria.filter((verdict) => verdict.score === 1).length / criteria.length : null;
  const counted = countedRate(run);
  const stated = statedRate(run);
  const agree = (a: number | null, b: number | null): boolean => a !== null && b !== null && Math.abs(a - b) < ROUNDING;
  // Some files list only the checks that failed, so a list shorter than its total is no score.
  const partial = (numberIn(run, "total", "total_assertions") ?? 0) > criteria.length;
  const evidence = partial ? counted : (checked ?? counted);
  if (evidence !== null) {
    if (agree(stated, evidence) && (stated ?? 0) <= 1) return { reward: stated, criteria, disagreement: false };
    return { reward: evidence, criteria, disagreement: stated !== null && !agree(stated / 100, evidence) };
  }
  // With no grading to read, the tool writes a rate of 0 over a total of 0.
  if (numberIn(run, "total") === 0 && !stated) return { reward: null, criteria, disagreement: false };
  if (stated === null) {
    throw new AppError("invalid", "It has no result: expected pass_rate, passed and total, or graded expectations.");
  }
  if (stated < 0 || stated > 1) {
    throw new AppError(
      "invalid",
      `pass_rate is ${stated}, and must be from 0 to 1. For ${stated}%, write ${stated / 100}.`,
    );
  }
  return { reward: stated, criteria, disagreement: false };
}
