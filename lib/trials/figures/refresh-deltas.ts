import { inArray, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillDeltas } from "@/db/schema/trials";
import { type Columns, chunks, columnNames, unnest } from "@/db/unnest";
import { headlineDelta, headlineOf } from "@/lib/core/delta/delta";
import { pairTrials, type TaskPair } from "@/lib/core/delta/pairs";
import { groupsOf } from "@/lib/core/delta/trial";
import { type SkillChange, updateSkills } from "@/lib/skills/write-skills";
import { loadTrials } from "./load-trials";
import { writeRollups } from "./rollups";

const SKILLS_AT_ONCE = 200;

type DeltaRow = typeof skillDeltas.$inferInsert;

const COLUMNS: Columns<DeltaRow> = {
  skill_id: ["int", (row) => row.skillId],
  model: ["text", (row) => row.model],
  delta: ["float8", (row) => row.delta],
  low: ["float8", (row) => row.low],
  high: ["float8", (row) => row.high],
  verdict: ["text", (row) => row.verdict],
  tasks: ["int", (row) => row.tasks],
  joint: ["boolean", (row) => row.joint],
};

function rowOf(skillId: number, model: string, pairs: TaskPair[]): DeltaRow[] {
  const headline = headlineOf(pairs);
  if (!headline) return [];
  const { verdict, tasks, joint, interval } = headline;
  const delta = headlineDelta(headline);
  const [low, high] = delta === null ? [null, null] : interval;
  return [{ skillId, model, delta, low, high, verdict, tasks, joint }];
}

function rowsOf(skillId: number, pairs: TaskPair[]): DeltaRow[] {
  const byModel = groupsOf(pairs, (pair) => pair.model).flatMap((group) =>
    group[0].model === null ? [] : rowOf(skillId, group[0].model, group),
  );
  return [...rowOf(skillId, "", pairs), ...byModel];
}

/** Recomputes these skills' rollups and headline deltas from their trusted trials, and lists the skills that have any. */
export async function refreshDeltas(tx: Db, skillIds: number[]): Promise<void> {
  const changes: SkillChange[] = [];
  for (const ids of chunks([...new Set(skillIds)], SKILLS_AT_ONCE)) {
    const loaded = await loadTrials(tx, { skillIds: ids });
    await writeRollups(tx, ids, loaded);
    const own = ids.map((id) => ({ id, trials: loaded.trials.filter((trial) => trial.skillIds.includes(id)) }));
    await tx.delete(skillDeltas).where(inArray(skillDeltas.skillId, ids));
    const deltas = own.flatMap((skill) => rowsOf(skill.id, pairTrials(skill.trials)));
    await tx.execute(sql`insert into skill_deltas (${columnNames(COLUMNS)}) select * from ${unnest(deltas, COLUMNS)}`);
    changes.push(...own.map((skill) => ({ id: skill.id, listed: skill.trials.length > 0 || undefined })));
  }
  await updateSkills(tx, changes);
}
