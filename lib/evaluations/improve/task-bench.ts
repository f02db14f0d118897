import { formatNumber } from "@/lib/common/format";
import { type CriterionComparison, compareCriteria } from "@/lib/core/delta/criteria";
import { type Condition, overallOf } from "@/lib/core/delta/trial";
import type { Task } from "@/lib/trials/task-record";
import { clip } from "../clip";
import { type Context, inParallel } from "../context";
import { trialsOf } from "../evidence";
import { tasksFor } from "../run-pipeline";
import { judge } from "../stages/judge";
import { solve } from "../stages/solve";
import { validateTasks } from "../stages/validation";
import type { Solve, Work } from "../step-schemas";
import type { Arm, Bench, Scored } from "./bench";
import type { Clue } from "./schemas";

const [MOST_CRITERIA, MOST_SOLVES, MOST_ACTIONS, MOST_FILES] = [40, 6, 20, 5];

type Side = Arm & { condition: Condition };
type Run = ReturnType<typeof trialsOf>[number] & Scored & { solved: Solve; of: Task };

const titleOf = ({ title, task }: Task): string => title ?? task;

/** A task's sides lie next to each other, so that a provider's drift meets them alike. */
async function solveAll(context: Context, tasks: Task[], sides: Side[]): Promise<Run[]> {
  const { repeats, solvers, judge: judgeName } = context.settings;
  const assignments = Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) =>
    tasks.flatMap((task) => solvers.flatMap((solver) => sides.map((side) => ({ ...side, task, solver, repeat })))),
  );
  const runs = await inParallel(context, assignments, async ({ subject, ...assignment }) => {
    const [own, { task, variant }] = [{ ...context, subject }, assignment];
    const solved = await solve(own, assignment);
    const judgements = solved.error ? [] : [await judge(own, judgeName, task, solved)];
    const trials = trialsOf([solved], judgements, new Map(), { skill: subject.id, version: subject.digest });
    return trials.map((trial) => ({ ...trial, variant, solved, of: task }));
  });
  return runs.flat();
}

function abridged({ answer, actions, files }: Work): object {
  return {
    actions: actions.slice(-MOST_ACTIONS).map(({ input, output }) => [clip(input, 300), clip(output, 200)]),
    files: files.slice(0, MOST_FILES).map(({ path, content }) => ({ path, content: content && clip(content, 1000) })),
    reply: clip(answer, 1000),
  };
}

function criterionClue({ name, outcome, withSkill }: CriterionComparison, runs: Run[]): Clue[] {
  const missed = runs.find(({ criteria }) => criteria.some((verdict) => verdict.name === name && verdict.score < 1));
  if (!missed) return [];
  const how = outcome === "hurt" ? "Met less often with the skill than without" : "Missed with the skill";
  return [
    {
      kind: "criterion",
      summary: `${how}, in ${titleOf(missed.of)}: ${clip(name, 500)}`,
      solve: missed.solved.id,
      detail: {
        description: clip(missed.of.criteria.find((each) => each.name === name)?.description ?? "", 1000),
        judge: withSkill.evidence.map(({ text }) => clip(text, 500)),
      },
    },
  ];
}

/** Each criterion that the skill did not always meet, those that it hurt first, and its worst solves. */
function cluesOf(runs: Run[]): Clue[] {
  const own = runs.filter(({ condition, error }) => condition === "with_skill" && !error);
  const criteria = compareCriteria(runs)
    .sort((a, b) => Number(b.outcome === "hurt") - Number(a.outcome === "hurt") || a.withSkill.rate - b.withSkill.rate)
    .flatMap((criterion) =>
      criterionClue(
        criterion,
        own.filter(({ task }) => task === criterion.task),
      ),
    );
  const solves = own
    .filter((run) => (overallOf(run) ?? 100) < 100)
    .sort((a, b) => (overallOf(a) ?? 0) - (overallOf(b) ?? 0))
    .slice(0, MOST_SOLVES)
    .map(({ of, solved, ...trial }): Clue => {
      const { id, ended, work } = solved;
      const summary = `A solve of ${titleOf(of)} scored ${formatNumber(overallOf(trial))}.`;
      return {
        kind: "solve",
        summary,
        solve: id,
        detail: { task: clip(of.prompt, 3000), ended, ...(work && abridged(work)) },
      };
    });
  return [...criteria.slice(0, MOST_CRITERIA), ...solves];
}

export function taskBench(context: Context): Bench<Task> {
  const { subject } = context;
  return {
    source: subject.suite ?? subject.guidance,
    cases: async () => [await validateTasks(context, await tasksFor(context))],
    nameOf: ({ task }) => task,
    titleOf,
    textsOf: ({ prompt, files, criteria }) => [
      prompt,
      ...files.flatMap(({ content, encoding }) => (encoding === "utf8" && content) || []),
      ...criteria.flatMap(({ name, description, command }) => [name, description ?? "", command ?? ""]),
    ],
    async learn(tasks) {
      const sides = (["without_skill", "with_skill"] as const).map((condition) => ({ subject, condition }));
      const runs = await solveAll(context, tasks, sides);
      return runs.some(({ condition, error }) => condition === "with_skill" && !error) ? cluesOf(runs) : null;
    },
    measure: (tasks, arms) =>
      solveAll(
        context,
        tasks,
        arms.map((arm) => ({ ...arm, condition: "with_skill" })),
      ),
  };
}
