import { mean, sampleStandardDeviation } from "simple-statistics";
import { MIN_TASKS } from "./interval";

const MIN_RUNS = 10;
/** A success rate and a rubric score are different scales, so a small gap between them means nothing. */
const MIN_GAP = 15;
const Z = 1.96;

export type SelfReportCheck = {
  /** Agents' own success rate, 0..100. */
  reported: number;
  runs: number;
  /** Judged goal completion with the skill, 0..100. */
  judged: number;
  tasks: number;
  agreement: "agree" | "overstated" | "understated" | "too_few";
};

/** Sets what agents say of their runs beside what a judge found. Null without both. */
export function checkSelfReport(passes: number, runs: number, goalByTask: number[]): SelfReportCheck | null {
  const tasks = goalByTask.length;
  if (runs === 0 || tasks === 0) return null;
  const figures = { reported: (100 * passes) / runs, runs, judged: mean(goalByTask), tasks };
  if (runs < MIN_RUNS || tasks < MIN_TASKS) return { ...figures, agreement: "too_few" };
  const smoothed = (passes + 2) / (runs + 4);
  const reportedError = 100 * Math.sqrt((smoothed * (1 - smoothed)) / (runs + 4));
  const judgedError = sampleStandardDeviation(goalByTask) / Math.sqrt(tasks);
  const gap = figures.reported - figures.judged;
  if (Math.abs(gap) <= Math.max(MIN_GAP, Z * Math.hypot(reportedError, judgedError))) {
    return { ...figures, agreement: "agree" };
  }
  return { ...figures, agreement: gap > 0 ? "overstated" : "understated" };
}
