import { and, eq, gt } from "drizzle-orm";
import { sampleCorrelation } from "simple-statistics";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { chunks } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Day } from "@/lib/common/days";
import { displayComposite, meetsThreshold } from "@/lib/core/quality/quality";
import { PROVISIONAL_BELOW, TOTAL_NAMES } from "@/lib/core/score/score";
import { WEIGHTED_SUM } from "@/lib/quality/ratings/columns";
import { scoreBoard } from "@/lib/runs/score-board";
import { IS_SHOWN } from "@/lib/skills/skill";

/** A rating looks stale when the composite is at least this, and the success rate under that. */
export const STALE = { composite: 0.7, successRate: 0.6 };

export interface RatedResult {
  slug: string;
  composite: number;
  score: number;
  runs: number;
  passes: number;
  stale: boolean;
}

export interface Correlation {
  r: number;
  interval: [low: number, high: number];
}

export interface QualityAgainstResults {
  /** Rated skills with counted runs, most runs first. */
  results: RatedResult[];
  /** How many of them are past being provisional. The correlation is over these. */
  settled: number;
  correlation: Correlation | null;
}

export async function qualityAgainstResults(db: Db, actor: Actor, day: Day): Promise<QualityAgainstResults> {
  permit(actor, "read");
  const board = await scoreBoard(db, day);
  const withRuns = Array.from({ length: board.cells.length / TOTAL_NAMES.length }, (_, id) => id).filter(
    (id) => board.runs(id) > 0,
  );
  const results: RatedResult[] = [];
  for (const ids of chunks(withRuns, 10_000)) {
    const rated = await db
      .select({ id: skills.id, slug: skills.slug, sum: WEIGHTED_SUM })
      .from(skills)
      .innerJoin(skillVersions, eq(skillVersions.id, skills.latestVersionId))
      .where(and(isAny(skills.id, ids), IS_SHOWN, gt(skillVersions.safety, 0), gt(skillVersions.executability, 0)));
    for (const { id, slug, sum } of rated) {
      const { runs, passes } = board.totals(id);
      const stale =
        runs >= PROVISIONAL_BELOW && meetsThreshold(sum, STALE.composite * 1000) && passes / runs < STALE.successRate;
      results.push({ slug, composite: displayComposite(sum), score: board.score(id) ?? 0, runs, passes, stale });
    }
  }
  const settled = results.filter(({ runs }) => runs >= PROVISIONAL_BELOW);
  return { results: results.sort((a, b) => b.runs - a.runs), settled: settled.length, correlation: correlate(settled) };
}

/** Pearson's, with Fisher's 95% interval. Null under five skills, or where either figure never varies. */
function correlate(results: RatedResult[]): Correlation | null {
  const [composites, scores] = [results.map(({ composite }) => composite), results.map(({ score }) => score)];
  if (results.length < 5 || new Set(composites).size < 2 || new Set(scores).size < 2) return null;
  const r = Math.max(-1, Math.min(1, sampleCorrelation(composites, scores)));
  const margin = 1.96 / Math.sqrt(results.length - 3);
  return { r, interval: [Math.tanh(Math.atanh(r) - margin), Math.tanh(Math.atanh(r) + margin)] };
}
