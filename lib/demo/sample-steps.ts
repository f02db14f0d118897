import type { Condition } from "@/lib/core/delta/trial";
import type { Output, Stage, Step } from "@/lib/evaluations/step-schemas";
import { parseTask, type Task } from "@/lib/trials/task-record";

export const SAMPLE_SKILL = "sample-docs/spreadsheet-cleanup";
export const SAMPLE_SETTINGS = {
  judge: "sample-judge",
  secondJudge: "sample-second-judge",
  unprompted: true,
  tasks: 5,
};

const SHEETS = ["orders", "stock", "shipments", "refunds", "invoices"];
const CRITERIA = [
  { rubric: "goalCompletion", name: "clean.csv has no duplicate row", weight: 3 },
  { rubric: "goalCompletion", name: "Every amount is a plain number", weight: 2 },
  { rubric: "instructionFollowing", name: "Headers are in snake_case", weight: 2 },
  { rubric: "instructionFollowing", name: "Reports how many rows were removed", weight: 1 },
] as const;

/** For each task, which criteria were met. */
const MET = { without_skill: ["1100", "1000", "1100", "0100"], with_skill: ["1110", "1110", "1111", "1110"] };

const step = <S extends Stage>(stage: S, name: string, output: Output<S>): Step => ({
  skill: SAMPLE_SKILL,
  stage,
  name,
  inputs: "sample",
  output,
});

function sampleTask(sheet: string, leaks: boolean): Task {
  return parseTask({
    task: `sample-${sheet}`,
    title: `Sample: tidy the ${sheet} export`,
    skills: [SAMPLE_SKILL],
    prompt: `${sheet}.csv will not load. Tidy it into clean.csv.${leaks ? " Make sure that headers are in snake_case." : ""}`,
    files: [{ path: `${sheet}.csv`, content: 'Item Code ,Amount\nA1,"1,200"\nA1,"1,200"\nB2,85\n' }],
    criteria: CRITERIA,
  });
}

function solveSteps({ task }: Task, index: number, condition: Condition): Step[] {
  const used = condition === "with_skill" || (condition === "unprompted" && index !== 1);
  const met = [...(MET[used ? "with_skill" : "without_skill"][index] ?? "")].map(Number);
  const id = `${task}-${condition}`;
  const amount = met[1] ? "1200" : '"1,200"';
  const content = `${met[2] ? "item_code,amount" : "Item Code,Amount"}\n${`A1,${amount}\n`.repeat(met[0] ? 1 : 2)}B2,85\n`;
  const solve = step("solve", id, {
    ...{ id, task, condition, repeat: 1, solver: "sample-large", model: "sample-large", at: new Date().toISOString() },
    ...{
      inputTokens: (used ? 26_000 : 21_000) + 900 * index,
      outputTokens: 1500,
      costUsd: null,
      durationMs: 41_000 + 3000 * index,
    },
    ...{ ended: "finished", checks: [], error: null },
    skillUsed: condition === "without_skill" ? null : used,
    work: {
      answer: `Sample: wrote clean.csv.${met[3] ? " One row was removed." : ""}`,
      actions: [
        { tool: "bash", input: "python3 tidy.py && wc -l clean.csv", output: `${met[0] ? 3 : 4} clean.csv\n[exit 0]` },
      ],
      files: [{ path: "clean.csv", change: "added", content }],
    },
  });
  const judgements = [SAMPLE_SETTINGS.judge, SAMPLE_SETTINGS.secondJudge].map((judge, second) => {
    const verdicts = CRITERIA.map((criterion, at) => {
      const score = second && index === 1 && at === 3 ? 1 : (met[at] ?? 0);
      return { ...criterion, score, evidence: `Sample: ${score ? "the work does this" : "no sign of this"}.` };
    });
    return step("judgement", `${id} ${judge}`, { id: `${id} ${judge}`, solve: id, judge, verdicts, error: null });
  });
  return [solve, ...judgements];
}

/** The invented output of every stage. */
export function sampleSteps(): Step[] {
  const tasks = SHEETS.map((sheet, index) => sampleTask(sheet, index === SHEETS.length - 1));
  const need = { essential: true, advice: null };
  return [
    step("intent", "", {
      source: "quorum",
      voters: 3,
      uses: [
        { use: "Tidy an exported sheet so that another system will load it.", votes: 3, kept: true },
        { use: "Remove duplicate rows before a report.", votes: 2, kept: true },
        { use: "Draw a chart from a sheet.", votes: 1, kept: false },
      ],
    }),
    step("environment", "", {
      needs: [
        {
          ...need,
          category: "runtimes",
          name: "python3",
          purpose: "Runs its script.",
          fixture: false,
          status: "present",
        },
        {
          ...need,
          category: "outside_state",
          name: "A shared drive",
          purpose: "Holds the sheets.",
          fixture: true,
          status: "fixture",
        },
      ],
    }),
    ...tasks.flatMap((task, index) => {
      const isKept = index < tasks.length - 1;
      const reasons = isKept ? [] : [`It leaks its rubric: its text repeats the criterion "${CRITERIA[2].name}".`];
      const conditions: Condition[] = isKept ? ["without_skill", "with_skill", "unprompted"] : [];
      return [
        step("task", String(index + 1), { task, error: null }),
        step("validation", String(index + 1), { task, reasons, error: null }),
        ...conditions.flatMap((condition) => solveSteps(task, index, condition)),
      ];
    }),
    step("outcome", "", { stopped: null }),
  ];
}
