import { sql } from "drizzle-orm";
import { type Db, inSnapshot, oneRow, rows } from "@/db/connection";
import { type Known, revisionCache } from "@/db/revision-cache";
import { readRevision } from "@/db/revisions";
import { type Day, today } from "@/lib/common/days";
import { blendedScore, medianScore } from "@/lib/core/score/blend";
import { executionScore, PROVISIONAL_BELOW, TOTAL_NAMES, type Totals } from "@/lib/core/score/score";
import { scoredDay } from "./aggregation/aggregate";
import { globalP90 } from "./global-p90";
import { isFiltered, type RunFilter, STORED_TOTALS, sumCounted } from "./totals-sql";

const WIDTH = TOTAL_NAMES.length;
const OTHER_BOARDS_KEPT = 5;
const SKILLS_PER_READ = 20_000;
const NO_SCORE = -1;

/** Every skill's totals and score for one day and filter, by row id. It never changes once made. */
export class ScoreBoard {
  readonly median: number;
  private readonly scores: Int8Array;

  constructor(
    readonly revision: number,
    readonly p90: number | null,
    readonly cells: Float64Array,
  ) {
    this.scores = new Int8Array(cells.length / WIDTH).fill(NO_SCORE);
    const settled = new Int32Array(101);
    for (let id = 0; id < this.scores.length; id++) {
      if (this.runs(id) === 0) continue;
      const score = executionScore(this.totals(id), p90) as number;
      this.scores[id] = score;
      if (this.runs(id) >= PROVISIONAL_BELOW) settled[score] = (settled[score] ?? 0) + 1;
    }
    this.median = medianScore(settled);
  }

  runs(id: number): number {
    return this.cells[id * WIDTH] ?? 0;
  }

  totals(id: number): Totals {
    const cell = (offset: number): number => this.cells[id * WIDTH + offset] ?? 0;
    return {
      runs: cell(0),
      passes: cell(1),
      ratingSum: cell(2),
      ratingCount: cell(3),
      tokenSum: cell(4),
      tokenRuns: cell(5),
    };
  }

  score(id: number): number | null {
    const score = this.scores[id] ?? NO_SCORE;
    return score === NO_SCORE ? null : score;
  }

  *scoredIds(): Generator<number> {
    for (const [id, score] of this.scores.entries()) if (score !== NO_SCORE) yield id;
  }

  /** The score that the default order uses. */
  blended(id: number): number {
    return blendedScore(this.score(id), this.runs(id), this.median);
  }
}

async function catchUp(tx: Db, known: Known<ScoreBoard> | undefined, day: Day, filter: RunFilter): Promise<ScoreBoard> {
  const revision = await readRevision(tx, "scores");
  const isStored = !isFiltered(filter) && (await scoredDay(tx)) === day;
  const [{ last = 0 } = {}] = await rows<{ last: number }>(
    tx,
    sql`select coalesce(max(skill_id), 0) as last from scores`,
  );
  const cells = new Float64Array(Math.max((last + 1) * WIDTH, known?.value.cells.length ?? 0));
  if (known) cells.set(known.value.cells);
  for (let first = 0; first <= last; first += SKILLS_PER_READ) {
    const inRange = sql`skill_id between ${first} and ${first + SKILLS_PER_READ - 1}`;
    const changed = sql`${inRange} and revision > ${known?.revision ?? -1}`;
    const query = isStored
      ? sql`select skill_id as id, ${STORED_TOTALS} from scores where ${changed}`
      : known
        ? sql`select skill_id as id, summed.* from scores,
              lateral (select ${sumCounted(day, day, filter)} and skill_id = scores.skill_id) summed where ${changed}`
        : sql`select skill_id as id, ${sumCounted(day, day, filter)} and ${inRange} group by skill_id`;
    for (const row of await rows<Totals & { id: number }>(tx, query)) {
      cells.set(
        TOTAL_NAMES.map((name) => row[name]),
        row.id * WIDTH,
      );
    }
  }
  return new ScoreBoard(revision, (await globalP90(tx, day)).p90, cells);
}

/** Retrieval needs today's board, so it is kept apart from those that visitors' filters push out. */
const todaysBoard = revisionCache<ScoreBoard>("todays-board", { topics: ["scores"] });
const otherBoards = revisionCache<ScoreBoard>("other-boards", { topics: ["scores"], max: OTHER_BOARDS_KEPT });

/**
 * The scores as of the last aggregation. Boards stay in memory and reread only the skills that changed, because the
 * global P90 moves every skill's place and no index could follow it. Pass the database, not a transaction.
 */
export function scoreBoard(db: Db, day: Day = today(), filter: RunFilter = {}): Promise<ScoreBoard> {
  const boards = day === today() && !isFiltered(filter) ? todaysBoard : otherBoards;
  return boards(db, {
    key: JSON.stringify([day, filter.model, filter.source, filter.version]),
    load: (known) => inSnapshot(db, (tx) => catchUp(tx, known, day, filter)),
  });
}

/** What describing a skill needs of a board. */
export type Scores = Pick<ScoreBoard, "totals" | "blended" | "p90" | "median">;

/** One skill's scores for any day and filter, without loading everyone's. The median is today's, unfiltered. */
export async function scoresOfOne(db: Db, skillId: number, day: Day, filter: RunFilter): Promise<Scores> {
  const { median } = await scoreBoard(db);
  return inSnapshot(db, async (tx) => {
    const totals = await oneRow<Totals>(tx, sql`select ${sumCounted(day, day, filter)} and skill_id = ${skillId}`);
    const { p90 } = await globalP90(tx, day);
    return {
      median,
      p90,
      totals: () => totals,
      blended: () => blendedScore(executionScore(totals, p90), totals.runs, median),
    };
  });
}
