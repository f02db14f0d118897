import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { bumpRevision } from "@/db/revisions";
import { arrayOf, type Columns, chunks, columnNames, unnest } from "@/db/unnest";
import type { Day } from "@/lib/common/days";
import { addTotals, executionScore, type Totals } from "@/lib/core/score/score";
import { STORED_TOTALS, sumCounted, TOTALS_COLUMNS } from "../totals-sql";
import { steadyRange } from "./steady-range";

type SkillTotals = Totals & { skillId: number };

const ROWS_PER_STATEMENT = 20_000;

async function writeScores(tx: Db, skills: SkillTotals[], p90: number | null, revision: number): Promise<void> {
  const scored = skills.map((totals) => ({ ...totals, range: steadyRange(totals, p90) }));
  const columns: Columns<(typeof scored)[number]> = {
    skill_id: ["int", (skill) => skill.skillId],
    ...TOTALS_COLUMNS,
    execution_score: ["smallint", (skill) => executionScore(skill, p90)],
    p90_from: ["bigint", ({ range }) => range[0]],
    p90_to: ["bigint", ({ range }) => range[1]],
  };
  const updates = [...Object.keys(columns).slice(1), "revision"].map((name) => `${name} = excluded.${name}`);
  for (const chunk of chunks(scored, ROWS_PER_STATEMENT)) {
    await tx.execute(sql`
      insert into scores (${columnNames(columns)}, revision) select *, ${revision} from ${unnest(chunk, columns)}
      on conflict (skill_id) do update set ${sql.raw(updates.join(", "))}`);
  }
}

function storedWhere(tx: Db, condition: SQL): Promise<SkillTotals[]> {
  return rows<SkillTotals>(tx, sql`select skill_id as "skillId", ${STORED_TOTALS} from scores where ${condition}`);
}

/** Adds to the totals of the skills that have new runs, and rescores those whose score the P90's drift has moved. */
export async function updateScores(
  tx: Db,
  gains: Map<number, Totals>,
  p90: number | null,
  p90Moved: boolean,
): Promise<void> {
  const due = new Map([...gains].map(([skillId, totals]) => [skillId, { skillId, ...totals }]));
  const drifted = sql`${p90 ?? 0}::bigint not between p90_from and p90_to`;
  const touched = sql`skill_id = any(${arrayOf("int", [...gains.keys()])})`;
  // Finding what has drifted reads the whole table, so it is done only when the P90 has moved.
  for (const stored of await storedWhere(tx, p90Moved ? sql`${drifted} or ${touched}` : touched)) {
    const gained = due.get(stored.skillId);
    if (gained) addTotals(gained, stored);
    else due.set(stored.skillId, stored);
  }
  await writeScores(
    tx,
    [...due.values()].sort((a, b) => a.skillId - b.skillId),
    p90,
    await bumpRevision(tx, "scores"),
  );
}

/** Recomputes every skill from the rollups, for a new day's window. */
export async function replaceScores(tx: Db, day: Day, p90: number | null): Promise<void> {
  const revision = await bumpRevision(tx, "scores");
  const summed = await rows<SkillTotals>(
    tx,
    // Over `scores`, so that a skill whose window has emptied is rewritten too.
    sql`select skill_id as "skillId", summed.* from scores,
        lateral (select ${sumCounted(day, day)} and skill_id = scores.skill_id) summed
        where summed.runs > 0 or scores.runs > 0`,
  );
  await writeScores(tx, summed, p90, revision);
}
