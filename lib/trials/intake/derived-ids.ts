import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skills } from "@/db/schema/skills";
import { arrayOf } from "@/db/unnest";
import { idMaker } from "../content-id";
import type { Trial } from "../trial-record";
import type { Attributed } from "./file-evidence";

const MOST_EARLIER_SETS = 16;

type Sent = Attributed<Trial>;

/** The sets of skills that these may have been before merges. */
function earlierSets(skillIds: number[], merged: { id: number; into: number | null }[]): number[][] {
  let sets: number[][] = [[]];
  for (const id of skillIds) {
    const earlier = [id, ...merged.filter(({ into }) => into === id).map((skill) => skill.id)];
    sets = sets.flatMap((set) => earlier.map((row) => [...set, row])).slice(0, MOST_EARLIER_SETS);
  }
  return sets.map((set) => set.sort((a, b) => a - b));
}

/** Ids for the trials that have a time and no id. An id holds its skills' rows, so one from before a merge is looked for too. */
export async function derivedIds(tx: Db, keyId: number, sent: Sent[]): Promise<Map<Sent, string>> {
  const dated = sent.filter(({ id, at }) => id === null && at !== null);
  if (dated.length === 0) return new Map();
  const merged = await tx
    .select({ id: skills.id, into: skills.mergedInto })
    .from(skills)
    .where(isAny(skills.mergedInto, [...new Set(dated.flatMap((trial) => trial.skillIds))]));
  const idOf = idMaker("trial");
  const choices = dated.map((trial) => ({
    trial,
    ids: earlierSets(trial.skillIds, merged).map((skillIds) => idOf({ ...trial, skillIds })),
  }));
  const wanted = choices.flatMap(({ ids }) => (ids.length > 1 ? ids : []));
  const found = await rows<{ id: string }>(
    tx,
    sql`select id from trials where key_id = ${keyId} and id = any(${arrayOf("text", wanted)})`,
  );
  const stored = new Set(found.map(({ id }) => id));
  return new Map(choices.map(({ trial, ids }) => [trial, ids.find((id) => stored.has(id)) ?? (ids[0] as string)]));
}
