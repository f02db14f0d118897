import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, formatDay } from "@/lib/common/days";
import { executionScore } from "@/lib/core/score/score";
import { historiesOf } from "@/lib/runs/history";
import { latestDayWithRuns, latestDayWithUses, unknownVolumeOf, type VolumeRow, volumeOf } from "@/lib/runs/volume";
import { describeSkills } from "./describe-skills";
import { type Ranking, rank } from "./rank";
import type { Leaderboard, ListQuery } from "./schemas";

const SPARKLINE_DAYS = 30;

function idsOnPage({ ids }: Ranking, { offset, limit }: ListQuery): number[] {
  return [...ids.subarray(offset, offset + limit)];
}

async function pageOf(db: Db, ranking: Ranking, query: ListQuery): Promise<Leaderboard> {
  const { day, board, ids, relevance } = ranking;
  const skills = await describeSkills(db, idsOnPage(ranking, query), board, { ...query, asOf: day }, relevance);
  return { asOf: formatDay(day), globalP90: board.p90, medianScore: board.median, total: ids.length, skills };
}

export async function listSkills(db: Db, actor: Actor, query: ListQuery): Promise<Leaderboard> {
  permit(actor, "read");
  return pageOf(db, await rank(db, query), query);
}

export interface LeaderboardView extends Leaderboard, Pick<Ranking, "scored" | "hiddenBlocked"> {
  /** For each of `skills`, its score on each of the last 30 days. */
  sparklines: (number | null)[][];
  volume: VolumeRow[];
  /** The uses that have no outcome. */
  unknownVolume: Omit<VolumeRow, "passes">[];
  /** Offered when the window has no counted run and another has, or no use and another has. */
  dayWithRuns: Day | null;
}

/** The leaderboard with all that its page shows around it. */
export async function viewLeaderboard(db: Db, actor: Actor, query: ListQuery): Promise<LeaderboardView> {
  permit(actor, "read");
  const ranking = await rank(db, query);
  const { day, scored, hiddenBlocked } = ranking;
  const ids = idsOnPage(ranking, query);
  const first = day - SPARKLINE_DAYS + 1;
  const [page, histories, volume, unknownVolume] = await Promise.all([
    pageOf(db, ranking, query),
    historiesOf(db, ids, first, day, query),
    volumeOf(db, day),
    unknownVolumeOf(db, day),
  ]);
  const sparklines = ids.map((id) => {
    const scores = Array<number | null>(SPARKLINE_DAYS).fill(null);
    for (const entry of histories.get(id) ?? []) scores[entry.day - first] = executionScore(entry.totals, entry.p90);
    return scores;
  });
  return {
    ...page,
    scored,
    hiddenBlocked,
    sparklines,
    volume,
    unknownVolume,
    dayWithRuns:
      volume.length > 0
        ? null
        : ((await latestDayWithRuns(db)) ?? (unknownVolume.length > 0 ? null : await latestDayWithUses(db))),
  };
}
