import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { readRevision } from "@/db/revisions";
import { modelPrices } from "@/db/schema/trials";
import { arrayOf, chunks, unnest } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { groupBy } from "@/lib/common/group-by";
import { type SkillLabel, skillLabels } from "../skill-labels";
import { type LoadedTrials, loadTrials } from "./load-trials";
import { type Rollups, rollUp } from "./rollup-cells";

const READ_AT_ONCE = 100;
export const MADE_AT_ONCE = 10;

/** A trial of several skills is rolled up once, under the first. */
function rollupsOf(skillIds: number[], { trials, aside }: LoadedTrials): { id: number; cells: string }[] {
  const bySkill = groupBy([...trials, ...aside], (trial) => trial.skillIds[0]);
  return skillIds.map((id) => ({ id, cells: rollUp(bySkill.get(id) ?? []) }));
}

/** `loaded` holds every trial of these skills. The caller also stamps the skills, which is how readers learn of it. */
export async function writeRollups(tx: Db, skillIds: number[], loaded: LoadedTrials): Promise<void> {
  const given = unnest(rollupsOf(skillIds, loaded), {
    id: ["int", (row) => row.id],
    cells: ["text", (row) => row.cells],
  });
  await tx.execute(sql`insert into trial_rollups (skill_id, cells) select * from ${given}
    on conflict (skill_id) do update set cells = excluded.cells`);
}

type Held = Map<number, { cells: string; label: SkillLabel }>;

async function readInto(held: Held, db: Db, ids: number[]): Promise<void> {
  const found = await rows<{ id: number; cells: string | null }>(
    db,
    sql`select skill_id as id, cells from trial_rollups where skill_id = any(${arrayOf("int", ids)})`,
  );
  const labels = await skillLabels(db, ids);
  const keep = (id: number, cells: string): unknown => held.set(id, { cells, label: labels.get(id) as SkillLabel });
  for (const { id, cells } of found) if (cells !== null) keep(id, cells);
  const missing = found.filter(({ cells }) => cells === null).map(({ id }) => id);
  for (const skillIds of chunks(missing, MADE_AT_ONCE)) {
    for (const { id, cells } of rollupsOf(skillIds, await loadTrials(db, { skillIds }))) keep(id, cells);
    await giveWay();
  }
}

/** Reads in short steps, then again what changed meanwhile, so that a merge is not seen by half. */
async function catchUp(db: Db, held: Held, since: number): Promise<Held> {
  for (let round = 0, after = since; round < 5; round++) {
    const revision = await readRevision(db, "skills");
    const changed = await rows<{ id: number }>(
      db,
      sql`select skill_id as id from trial_rollups join skills on skills.id = skill_id where revision > ${after}`,
    );
    if (changed.length === 0) break;
    for (const some of chunks(changed, READ_AT_ONCE)) {
      const ids = some.map(({ id }) => id);
      await readInto(held, db, ids);
      await giveWay();
    }
    after = revision;
  }
  return held;
}

const kept = revisionCache<Held>("trial-rollups", { topics: ["skills"] });

/** Every skill's rollup. After a new trial, only its own skills' are read again. */
export async function currentRollups(db: Db): Promise<Rollups> {
  const held = await kept(db, { load: (known) => catchUp(db, new Map(known?.value), known?.revision ?? -1) });
  const inOrder = [...held].sort(([a], [b]) => a - b);
  return {
    cells: inOrder.map(([, { cells }]) => cells),
    labels: new Map(inOrder.map(([id, { label }]) => [id, label])),
    prices: new Map((await db.select().from(modelPrices)).map((price) => [price.model, price])),
  };
}
