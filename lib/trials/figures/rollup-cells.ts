import { MEASURES, type SetAside } from "@/lib/core/delta/pairs";
import { type Condition, type Group, groupsOf, type Measure, type ScoredTrial } from "@/lib/core/delta/trial";
import { type SkillLabels, slugsOf } from "../skill-labels";
import type { LoadedTrial } from "./load-trials";

type Text = string | null;

/** What the trials of a cell have in common. */
type Shared = [
  skillIds: number[],
  agent: Text,
  model: Text,
  judge: Text,
  condition: Condition,
  version: Text,
  domain: Text,
  broke: boolean,
  setAside: keyof SetAside | null,
  judgeSince: number | null,
];

/** A task's repeats, summed. `sums` and `counts` follow MEASURES; `counts` is 0 where every trial gave every sum. */
type Cell = [
  shared: number,
  task: string,
  firstAt: number,
  trials: number,
  sums: (number | null)[],
  counts: number[] | 0,
  /** Input and output tokens, where a price would set the cost. */
  toPrice?: [number, number],
];

/** As `trial_rollups.cells` stores it. A change of this form needs a migration that sets the column to null. */
type Rollup = { shared: Shared[]; cells: Cell[] };

export type Prices = Map<string, { inputUsd: number; outputUsd: number }>;

function sharedOf(trial: LoadedTrial): Shared {
  const { skillIds, agent, model, judge, condition, version, domain, error, setAside, judgeSince = null } = trial;
  return [skillIds, agent, model, judge, condition, version, domain, error !== null, setAside, judgeSince];
}

function cellOf(repeats: Group<LoadedTrial>, shared: number): Cell {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const known = MEASURES.map((measure) =>
    repeats.flatMap((trial) => trial[measure === "costUsd" ? "storedCost" : measure] ?? []),
  );
  const isWhole = known.every(({ length }) => length === 0 || length === repeats.length);
  const sums = known.map((values) => (values.length > 0 ? sum(values) : null));
  const [{ task, at, toPrice }] = repeats;
  const cell: Cell = [shared, task, at, repeats.length, sums, isWhole ? 0 : known.map(({ length }) => length)];
  const tokens = (side: 0 | 1): number => sum(repeats.map((trial) => trial.toPrice?.[side] ?? 0));
  if (toPrice) cell.push([tokens(0), tokens(1)]);
  return cell;
}

/** `trials` are oldest first. */
export function rollUp(trials: LoadedTrial[]): string {
  const places = new Map<string, number>();
  const cells = groupsOf(trials, (trial) => [trial.task, sharedOf(trial), trial.toPrice === null]).map((repeats) => {
    const shared = JSON.stringify(sharedOf(repeats[0]));
    if (!places.has(shared)) places.set(shared, places.size);
    return cellOf(repeats, places.get(shared) as number);
  });
  return `{"shared":[${[...places.keys()]}],"cells":${JSON.stringify(cells)}}`;
}

export interface CellFilter {
  skillId?: number;
  model?: string;
  /** A label, or the start of a digest. */
  version?: string;
}

function keeps(filter: CellFilter, [skillIds, , model, , condition, version]: Shared): boolean {
  if (filter.skillId !== undefined && !skillIds.includes(filter.skillId)) return false;
  if (filter.model !== undefined && model !== filter.model) return false;
  // A baseline is the same whatever the version, so it pairs with each.
  if (filter.version === undefined || condition === "without_skill" || version === filter.version) return true;
  return version?.length === 64 && filter.version.length >= 7 && version.startsWith(filter.version);
}

export interface Rollups {
  cells: string[];
  labels: SkillLabels;
  prices: Prices;
}

/** The cells as the arithmetic takes them, oldest first, with the price table filling in unknown costs. */
export function unroll(
  { cells: rollups, labels, prices }: Rollups,
  filter: CellFilter = {},
): { trials: ScoredTrial[]; setAside: SetAside } {
  const [found, setAside] = [[] as (ScoredTrial & { at: number })[], {} as SetAside];
  for (const text of rollups) {
    const rollup = JSON.parse(text) as Rollup;
    const kept = rollup.shared.map((shared) => keeps(filter, shared) && { shared, skills: slugsOf(labels, shared[0]) });
    for (const [place, task, at, trials, sums, counts, toPrice] of rollup.cells) {
      const common = kept[place];
      if (!common) continue;
      const [, agent, model, judge, condition, , domain, broke, why, judgeSince] = common.shared;
      if (why) {
        setAside[why] = (setAside[why] ?? 0) + trials;
        continue;
      }
      const [goalCompletion = null, instructionFollowing = null, totalTokens = null, durationMs = null, stored = null] =
        sums;
      const price = model === null ? undefined : prices.get(model);
      const priced = price && toPrice && (toPrice[0] * price.inputUsd + toPrice[1] * price.outputUsd) / 1e6;
      const given = (measure: Measure, index: number): [Measure, number] => [
        measure,
        measure === "costUsd" && priced !== undefined ? trials : ((counts as number[])[index] as number),
      ];
      found.push({
        task,
        skills: common.skills,
        agent,
        model,
        judge,
        condition,
        domain,
        at,
        judgeSince: judgeSince ?? undefined,
        error: broke ? "" : null,
        goalCompletion,
        instructionFollowing,
        totalTokens,
        durationMs,
        costUsd: priced ?? stored,
        repeats: trials,
        repeatsWith: counts ? Object.fromEntries(MEASURES.map(given)) : undefined,
      });
    }
  }
  return { trials: found.sort((a, b) => a.at - b.at), setAside };
}
