import { LRUCache } from "lru-cache";
import { gammaln } from "simple-statistics";
import { dayOf } from "@/lib/common/days";

/** Observations that may stand or fall together, such as one machine's runs of one day. Each is worth 0 to 1. */
export interface Clump {
  /** When it began, in milliseconds since 1970. */
  at: number;
  count: number;
  sum: number;
  /** Others report too, so it could be that only its reporter is broken. */
  oneOfSeveral: boolean;
}

export const SMALLEST_STEP = 0.15;

const RATES = Array.from({ length: 20 }, (_, at) => (at + 0.5) / 20);
const GAP = Math.round(SMALLEST_STEP * RATES.length);
/** How alike the observations of one clump are. The data chooses among these. */
const CORRELATIONS = [0.005, 0.05, 0.15, 0.35, 0.7];
/** The chance that a clump says nothing of the skill. It bounds what one clump can prove. */
const STRAY = 0.003;
const MOST_SPLITS = 400;
const CELLS = RATES.length * CORRELATIONS.length;

/** Most clumps are small, so the same few come up in every skill. */
const known = new LRUCache<string, Float64Array>({ max: 2000 });

const logBeta = (a: number, b: number): number => gammaln(a) + gammaln(b) - gammaln(a + b);

function logAdd(a: number, b: number): number {
  const larger = Math.max(a, b);
  return larger === -Infinity ? larger : larger + Math.log1p(Math.exp(-Math.abs(a - b)));
}

/** The beta-binomial log likelihood, for each correlation and rate. */
function likelihoods({ count, sum, oneOfSeveral }: Clump): Float64Array {
  const stray = oneOfSeveral ? Math.log(STRAY) + logBeta(sum + 1, count - sum + 1) : -Infinity;
  return Float64Array.from(
    CORRELATIONS.flatMap((correlation) =>
      RATES.map((rate) => {
        const [a, b] = [rate * (1 / correlation - 1), (1 - rate) * (1 / correlation - 1)];
        return logAdd(logBeta(sum + a, count - sum + b) - logBeta(a, b), stray);
      }),
    ),
  );
}

/** The log likelihood that the rate stepped down, averaged over every pair of rates at least `SMALLEST_STEP` apart. */
function steppedDown(before: Float64Array, all: Float64Array): number {
  let total = -Infinity;
  for (let row = 0; row < CELLS; row += RATES.length) {
    let lower = -Infinity;
    for (let cell = row + GAP; cell < row + RATES.length; cell++) {
      lower = logAdd(lower, (all[cell - GAP] as number) - (before[cell - GAP] as number));
      total = logAdd(total, (before[cell] as number) + lower - Math.log(cell - row - GAP + 1));
    }
  }
  return total;
}

function countOf(clumps: Clump[]): number {
  return clumps.reduce((total, { count }) => total + count, 0);
}

export function rateOf(clumps: Clump[]): number {
  return clumps.reduce((total, { sum }) => total + sum, 0) / countOf(clumps);
}

/**
 * Where the rate most likely stepped down, among the clumps from `first` on, or null.
 *
 * This is the Shiryaev–Roberts rule: it sums the Bayes factors of every possible start, each weighted by its share of a
 * day. Under the model, a steady rate passes `days` about once in that many days or less, however often it is asked.
 */
export function findStep(clumps: Clump[], first: number, days: number): number | null {
  if (first >= clumps.length) return null;
  const stride = Math.ceil((clumps.length - first) / MOST_SPLITS);
  const all = new Float64Array(CELLS);
  const splits: [at: number, before: Float64Array][] = [];
  clumps.forEach((clump, at) => {
    if (at >= first && (clumps.length - 1 - at) % stride === 0) splits.push([at, all.slice()]);
    const key = `${clump.count} ${clump.sum} ${clump.oneOfSeveral}`;
    const cells = known.get(key) ?? likelihoods(clump);
    known.set(key, cells);
    for (let cell = 0; cell < CELLS; cell++) all[cell] = (all[cell] as number) + (cells[cell] as number);
  });
  const steady = all.reduce(logAdd, -Infinity);
  const factors = splits.map(([, before]) => steppedDown(before, all) - steady);
  const daysSeen = new Set(clumps.map(({ at }) => dayOf(at))).size;
  const evidence = factors.reduce(logAdd, -Infinity) + Math.log(Math.min(1, (stride * daysSeen) / clumps.length));
  return evidence >= Math.log(days) ? (splits[factors.indexOf(Math.max(...factors))]?.[0] ?? null) : null;
}
