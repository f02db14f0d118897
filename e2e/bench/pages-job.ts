import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import { skillPath } from "@/lib/common/skill-id";
import { SORTS } from "@/lib/leaderboard/sorts";
import { ADMIN_KEY } from "../support/server";
import { fetchOk, ms, percentile, type Result, timed } from "./measure";
import { skewed } from "./ranking-corpus";

export interface Site {
  url: string;
  slugs: string[];
}

const WARM_UP = 30;
const REQUESTS = 120;

/** The address of the nth request. Skills are visited with the skew that their runs have. */
const PAGES: Record<string, (site: Site, n: number) => string> = {
  "leaderboard, every sort": (_, n) => `/?sort=${SORTS[n % SORTS.length]}`,
  "leaderboard, a model filter": (_, n) => `/?sort=results&model=model-${n % 2}`,
  "leaderboard, a deep page": ({ slugs }, n) =>
    `/?sort=results&offset=${Math.floor(slugs.length * (0.4 + (n % 50) / 100))}`,
  "skill page": ({ slugs }, n) => skillPath(slugs[skewed(seededRandom(n), slugs.length)] as string),
  "Today page": () => "/today",
  "Evidence page": () => "/curate",
  "gap monitor": () => "/deployments/default/gaps",
};

/** Whole pages over HTTP, from the two servers by turns, so that both meet the same machine. */
export async function pages(large: Site, small: Site): Promise<Result[]> {
  const results: Result[] = [];
  for (const [page, pathOf] of Object.entries(PAGES)) {
    const load = (site: Site, n: number): Promise<number> =>
      timed(() => fetchOk(site.url + pathOf(site, n), ADMIN_KEY));
    const times: [large: number, small: number][] = [];
    for (let n = 0; n < WARM_UP + REQUESTS; n++) times.push([await load(large, n), await load(small, n)]);
    const p95 = (side: 0 | 1): number =>
      percentile(
        times.slice(WARM_UP).map((pair) => pair[side]),
        0.95,
      );
    results.push({
      job: `p95 of the ${page}, at ${formatNumber(large.slugs.length)} skills (lower is better)`,
      baseline: `the same at ${formatNumber(small.slugs.length)} skills`,
      ratio: p95(0) / p95(1),
      detail: `${ms(p95(0))} against ${ms(p95(1))}; the first view took ${ms(times[0]?.[0] ?? 0)}`,
    });
  }
  return results;
}
