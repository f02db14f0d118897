import { isDeepStrictEqual } from "node:util";
import { and, eq, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillDeltas } from "@/db/schema/trials";
import { today, windowStart } from "@/lib/common/days";
import { compareCodePoints } from "@/lib/common/text";
import { addTotals, emptyTotals, executionScore, type Totals } from "@/lib/core/score/score";
import { fold } from "@/lib/runs/aggregation/fold";
import type { Change } from "@/lib/runs/changes";
import { computeP90 } from "@/lib/runs/global-p90";
import type { ScoreBoard } from "@/lib/runs/score-board";
import { skillsById } from "@/lib/skills/lookup";
import type { Moves } from "../schemas";

type Deltas = Map<number, Moves["deltas"][number]["before"]>;

export async function deltasOf(tx: Db, skillIds: Iterable<number>): Promise<Deltas> {
  const deltas: Deltas = new Map(Array.from(skillIds, (id) => [id, null]));
  const found = await tx
    .select()
    .from(skillDeltas)
    .where(and(isAny(skillDeltas.skillId, [...deltas.keys()]), eq(skillDeltas.model, "")));
  for (const { skillId, delta, verdict, tasks } of found) deltas.set(skillId, { delta, verdict, tasks });
  return deltas;
}

/** What the changes that this transaction has queued add to today's window. */
async function queuedHere(tx: Db): Promise<{ gains: Map<number, Totals>; tokens: Map<number, number> }> {
  const [day, gains, tokens] = [today(), new Map<number, Totals>(), new Map<number, number>()];
  const own = await rows<{ id: number }>(
    tx,
    sql`select id from pending_changes where xmin = pg_current_xact_id()::xid`,
  );
  for (const { id } of own) {
    const [queued] = await rows<{ changes: string }>(tx, sql`select changes from pending_changes where id = ${id}`);
    const folded = fold(JSON.parse(queued?.changes ?? "[]") as Change[], day);
    for (const [skillId, totals] of folded.totals)
      gains.set(skillId, addTotals(gains.get(skillId) ?? emptyTotals(), totals));
    for (const [ofDay, counts] of folded.tokenCounts) {
      if (ofDay < windowStart(day) || ofDay > day) continue;
      for (const [value, runs] of counts) tokens.set(value, (tokens.get(value) ?? 0) + runs);
    }
  }
  return { gains, tokens };
}

/** The figures that this transaction moves, against those from before it. */
export async function movesOf(tx: Db, board: ScoreBoard, deltasBefore: Deltas): Promise<Moves> {
  const { gains, tokens } = await queuedHere(tx);
  const extra = Array.from(tokens, ([value, runs]) => ({ value, runs }));
  const p90 = extra.length > 0 ? (await computeP90(tx, today(), extra)).p90 : board.p90;
  const scores = [...new Set([...gains.keys(), ...(p90 === board.p90 ? [] : board.scoredIds())])].flatMap((id) => {
    const totals = addTotals(board.totals(id), gains.get(id) ?? emptyTotals());
    const move = {
      before: board.score(id),
      after: executionScore(totals, p90),
      runsBefore: board.runs(id),
      runsAfter: totals.runs,
    };
    return move.before === move.after && move.runsBefore === move.runsAfter ? [] : [{ id, ...move }];
  });
  const deltas = [...(await deltasOf(tx, deltasBefore.keys()))]
    .map(([id, after]) => ({ id, before: deltasBefore.get(id) ?? null, after }))
    .filter(({ before, after }) => !isDeepStrictEqual(before, after));

  const skills = await skillsById(
    tx,
    [...scores, ...deltas].map(({ id }) => id),
  );
  const named = <Move extends { id: number }>(moves: Move[]): (Omit<Move, "id"> & { id: string })[] =>
    moves
      .map((move) => ({ ...move, id: skills.get(move.id)?.slug ?? "" }))
      .sort((a, b) => compareCodePoints(a.id, b.id));
  const size = ({ before, after }: Moves["scores"][number]): number => Math.abs((after ?? 0) - (before ?? 0));
  return {
    globalP90: { before: board.p90, after: p90 },
    scores: named(scores).sort((a, b) => size(b) - size(a)),
    deltas: named(deltas),
  };
}
