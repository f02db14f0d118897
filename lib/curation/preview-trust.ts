import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, inSnapshot, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { requireManagedKey } from "@/lib/accounts/keys/manage-keys";
import { KEY_COUNTS_FOR_SKILL } from "@/lib/accounts/trust";
import { today } from "@/lib/common/days";
import type { RowId } from "@/lib/common/parse";
import { addTotals, executionScore, type Totals } from "@/lib/core/score/score";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { type Bin, computeP90 } from "@/lib/runs/global-p90";
import { TOKENS } from "@/lib/runs/run";
import { scoreBoard } from "@/lib/runs/score-board";
import { atWithinWindow } from "@/lib/runs/totals-sql";
import { skillsById } from "@/lib/skills/lookup";

const move = z.object({ before: z.int().nullable(), after: z.int().nullable() });

export const trustPreviewSchema = z.object({
  trusted: z.boolean().describe("What the key would become."),
  runs: z.int().describe("Runs in today's window that would start or stop counting."),
  globalP90: move,
  moved: z.int().describe("How many scores would change."),
  skills: z
    .array(move.extend({ id: z.string(), runs: z.int() }))
    .describe("The largest change first; `runs` is 0 where only the P90 moves it."),
});
export type TrustPreview = z.infer<typeof trustPreviewSchema>;

/** What flipping a key's trust would do to today's scores. Changes nothing. */
export async function previewTrust(db: Db, actor: Actor, id: RowId): Promise<TrustPreview> {
  permit(actor, "curate");
  const key = await requireManagedKey(db, actor, id);
  await aggregateScores(db);
  const [day, sign] = [today(), key.trusted ? -1 : 1];
  const board = await scoreBoard(db, day);
  const flipping = sql`from executions join skills on skills.id = skill_id,
      (select ${!key.trusted}::boolean as trusted, scope, owners from keys where id = ${key.id}) keys
    where key_id = ${key.id} and success is not null and ${atWithinWindow(day)} and executions.trusted <> ${KEY_COUNTS_FOR_SKILL}`;
  const { flipped, p90 } = await inSnapshot(db, async (tx) => {
    const counts = await rows<Bin>(
      tx,
      sql`select ${TOKENS} as value, ${sign}::int * count(*) as runs ${flipping} and ${TOKENS} is not null group by 1`,
    );
    const totals = await rows<Totals & { id: number }>(
      tx,
      sql`select skill_id as id, count(*) as runs, count(*) filter (where success) as passes,
            coalesce(sum(rating), 0) as "ratingSum", count(rating) as "ratingCount",
            coalesce(sum(${TOKENS}), 0)::bigint as "tokenSum", count(${TOKENS}) as "tokenRuns" ${flipping} group by 1`,
    );
    return { flipped: new Map(totals.map((row) => [row.id, row])), p90: (await computeP90(tx, day, counts)).p90 };
  });

  const moves = [...new Set([...flipped.keys(), ...board.scoredIds()])].flatMap((skillId) => {
    const own = flipped.get(skillId);
    const [before, after] = [
      board.score(skillId),
      executionScore(own ? addTotals(board.totals(skillId), own, sign) : board.totals(skillId), p90),
    ];
    return before === after ? [] : [{ skillId, before, after, runs: own?.runs ?? 0 }];
  });
  const size = ({ before, after }: (typeof moves)[number]): number => Math.abs((after ?? 0) - (before ?? 0));
  const shown = moves.sort((a, b) => size(b) - size(a) || b.runs - a.runs);
  const names = await skillsById(
    db,
    shown.map(({ skillId }) => skillId),
  );
  return {
    trusted: !key.trusted,
    runs: [...flipped.values()].reduce((sum, totals) => sum + totals.runs, 0),
    globalP90: { before: board.p90, after: p90 },
    moved: moves.length,
    skills: shown.map(({ skillId, ...rest }) => ({ id: names.get(skillId)?.slug ?? "", ...rest })),
  };
}
