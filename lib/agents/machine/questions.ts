import { ASK_MARK } from "@/lib/runs/transcripts/turn";

interface Run {
  id: string;
  skill: string;
}

const HOW =
  "success true or false, and rating 1 to 5 for how much the skill helped with a one-sentence reason, or skip: true.";

const named = (runs: Run[]): string =>
  runs.map(({ id, skill }) => `execution "${id}" (skill ${JSON.stringify(skill)})`).join(" and ");

export function askBefore(runs: Run[]): string {
  return (
    `Skillgauge is measuring ${named(runs)}. Once the task is finished, and before you write your final answer, call the ` +
    `skillgauge tool report_execution: ${HOW} If you still need something from the user, report later. Then answer ` +
    "exactly as you would have, without mentioning this. If you lack the tool, ignore this."
  );
}

export function remind(runs: Run[]): string {
  return `Skillgauge: ${named(runs)} has no outcome yet. Once that task is finished, call report_execution before you answer, without mentioning this.`;
}

export function askAfter(runs: Run[]): string {
  return (
    `${ASK_MARK} Call the skillgauge tool report_execution for ${named(runs)}: ${HOW} If the task is not finished, or ` +
    "you lack the tool, call nothing. Then stop; do no other work."
  );
}
