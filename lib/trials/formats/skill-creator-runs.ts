import { conditionNamed } from "@/lib/core/delta/condition";
import { type Fields, isFields, pick, textIn } from "./fields";

/** What the levels above a run, and the run itself, say about it. */
export type RunLabels = {
  skill: string | null;
  configuration: string | null;
  id: string | null;
  name: string | null;
  model: string | null;
};
export type FoundRun = RunLabels & { place: string; run: Fields };

export const NO_LABELS: RunLabels = { skill: null, configuration: null, id: null, name: null, model: null };

const RUN_LISTS = /^(runs|(per_?)?(eval_?|test_?)?(results|evals?|cases|tests|scenarios|evaluations))$/i;
const GROUP_LISTS = /^(configurations|configs|skills|benchmarks)$/i;

/** An eval keeps its id from one iteration to the next, while its name is often left out. */
export function taskNameOf({ id, name }: Pick<RunLabels, "id" | "name">): string | null {
  if (id === null) return name;
  return /^\d+$/.test(id) ? `eval-${id}` : id;
}

function labelsOf(node: Fields, above: RunLabels, listedIn: string): RunLabels {
  const name = textIn(node, "name");
  const isEval = RUN_LISTS.test(listedIn) && taskNameOf(above) === null;
  const groupedBy = (pattern: RegExp): string | null => (pattern.test(listedIn) ? name : null);
  return {
    skill: textIn(node, "skill_key", "skill_name") ?? groupedBy(/^skills$/i) ?? above.skill,
    configuration:
      textIn(node, "configuration", "config", "condition", "variant") ?? groupedBy(/^config/i) ?? above.configuration,
    id: textIn(node, "eval_id") ?? (isEval && !pick(node, "eval_name") ? textIn(node, "id") : null) ?? above.id,
    name: textIn(node, "eval_name") ?? (isEval ? (name ?? textIn(node, "eval")) : null) ?? above.name,
    model: textIn(node, "executor_model", "model") ?? above.model,
  };
}

function inList(value: unknown, labels: RunLabels, place: string, key: string): FoundRun[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => visit(item, labels, `${place}[${index}]`, key));
  if (!isFields(value)) return [];
  return Object.entries(value).flatMap(([name, item]) => {
    if (conditionNamed(name)) return underConfiguration(item, { ...labels, configuration: name }, `${place}.${name}`);
    const label = /^skills$/i.test(key)
      ? { skill: name }
      : RUN_LISTS.test(key) && !taskNameOf(labels)
        ? { name }
        : null;
    return label ? visit(item, { ...labels, ...label }, `${place}.${name}`, "") : [];
  });
}

function underConfiguration(value: unknown, labels: RunLabels, place: string): FoundRun[] {
  if (Array.isArray(value)) return inList(value, labels, place, "runs");
  return visit(typeof value === "number" ? { pass_rate: value } : value, labels, place, "");
}

function visit(node: unknown, above: RunLabels, place: string, listedIn: string): FoundRun[] {
  if (!isFields(node)) return [];
  const labels = labelsOf(node, above, listedIn);
  const at = (key: string): string => (place ? `${place}.${key}` : key);
  // A file may list the same runs twice, by eval and by configuration: only the first list that has any is read.
  const lists = Object.keys(node)
    .filter((key) => RUN_LISTS.test(key) || GROUP_LISTS.test(key))
    .sort((a, b) => Number(b === "runs") - Number(a === "runs"));
  const isRun = labels.configuration !== null && taskNameOf(labels) !== null;
  for (const key of isRun ? lists.filter((list) => list === "runs") : lists) {
    const runs = inList(node[key], labels, at(key), key);
    if (runs.length > 0) return runs;
  }
  if (isRun) return [{ ...labels, place, run: node }];
  const configured = Object.keys(node)
    .filter((key) => conditionNamed(key))
    .flatMap((key) => underConfiguration(node[key], { ...labels, configuration: key }, at(key)));
  if (configured.length > 0) return configured;
  return RUN_LISTS.test(listedIn) ? [{ ...labels, place, run: node }] : [];
}

/**
 * Finds the runs of a benchmark. The tool writes one flat `runs` list, but an agent often writes the file itself,
 * and nests the same facts by skill, configuration or eval.
 */
export function findRuns(document: Fields, labels: RunLabels): FoundRun[] {
  return visit(document, labels, "", "");
}
