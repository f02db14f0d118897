import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { arrayOf, type Columns, columnNames, unnest } from "@/db/unnest";
import { WINDOW_DAYS } from "@/lib/common/days";
import { TOTALS_COLUMNS } from "../totals-sql";
import type { DailyCounts, Folded } from "./fold";

async function addTo<Row>(
  tx: Db,
  table: string,
  items: Row[],
  identity: Columns<Row>,
  sums: Columns<Row>,
): Promise<void> {
  if (items.length === 0) return;
  const columns = { ...identity, ...sums };
  const additions = Object.keys(sums).map((name) => `${name} = ${table}.${name} + excluded.${name}`);
  await tx.execute(sql`
    insert into ${sql.raw(table)} (${columnNames(columns)}) select * from ${unnest(items, columns)}
    on conflict (${columnNames(identity)}) do update set ${sql.raw(additions.join(", "))}`);
}

async function addCounts(tx: Db, table: string, column: string, counts: DailyCounts): Promise<number[]> {
  const items = [...counts]
    .flatMap(([day, ofDay]) => Array.from(ofDay, ([value, runs]) => ({ day, value, runs })))
    .filter((item) => item.runs !== 0)
    .sort((a, b) => a.day - b.day || a.value - b.value);
  await addTo(
    tx,
    table,
    items,
    { day: ["int", (item) => item.day], [column]: ["bigint", (item) => item.value] },
    { runs: ["int", (item) => item.runs] },
  );
  return [...new Set(items.map((item) => item.day))];
}

export async function writeRollups(tx: Db, folded: Folded): Promise<void> {
  await addTo(
    tx,
    "daily_runs",
    // In index order, which keeps the pages that it touches warm.
    [...folded.rollups.values()].sort((a, b) => a.skillId - b.skillId || a.day - b.day),
    {
      skill_id: ["int", (rollup) => rollup.skillId],
      key_id: ["int", (rollup) => rollup.keyId],
      trusted: ["boolean", (rollup) => rollup.trusted],
      day: ["int", (rollup) => rollup.day],
      source: ["text", (rollup) => rollup.source],
      model: ["text", (rollup) => rollup.model],
      version: ["text", (rollup) => rollup.version],
    },
    {
      runs: ["int", (rollup) => rollup.runs],
      passes: ["int", (rollup) => rollup.passes],
      verified: ["int", (rollup) => rollup.verified],
      stars1: ["int", (rollup) => rollup.stars[0]],
      stars2: ["int", (rollup) => rollup.stars[1]],
      stars3: ["int", (rollup) => rollup.stars[2]],
      stars4: ["int", (rollup) => rollup.stars[3]],
      stars5: ["int", (rollup) => rollup.stars[4]],
      token_runs: ["int", (rollup) => rollup.tokenRuns],
      token_sum: ["bigint", (rollup) => rollup.tokenSum],
      inherited_sum: ["bigint", (rollup) => rollup.inheritedSum],
      interrupted: ["int", (rollup) => rollup.interrupted],
      unknown: ["int", (rollup) => rollup.unknown],
      skipped: ["int", (rollup) => rollup.skipped],
    },
  );
  await addTo(
    tx,
    "daily_deciders",
    [...folded.deciders.values()],
    {
      skill_id: ["int", (row) => row.skillId],
      day: ["int", (row) => row.day],
      decided_by: ["text", (row) => row.decider],
      source: ["text", (row) => row.source],
      model: ["text", (row) => row.model],
      version: ["text", (row) => row.version],
    },
    { runs: ["int", (row) => row.runs], passes: ["int", (row) => row.passes] },
  );
  await addTo(
    tx,
    "daily_uses",
    [...folded.uses.values()].sort((a, b) => a.skillId - b.skillId || a.day - b.day),
    {
      skill_id: ["int", (row) => row.skillId],
      day: ["int", (row) => row.day],
      machine: ["text", (row) => row.machine],
      invoked_by: ["text", (row) => row.invokedBy],
      source: ["text", (row) => row.source],
      model: ["text", (row) => row.model],
      version: ["text", (row) => row.version],
    },
    { runs: ["int", (row) => row.runs], unknown: ["int", (row) => row.unknown] },
  );
  await addTo(
    tx,
    "daily_unknown",
    [...folded.unknown.values()],
    { day: ["int", (row) => row.day], model: ["text", (row) => row.model], source: ["text", (row) => row.source] },
    { runs: ["int", (row) => row.runs] },
  );
  await addTo(
    tx,
    "daily_volume",
    [...folded.volume.values()],
    { day: ["int", (row) => row.day], model: ["text", (row) => row.model], source: ["text", (row) => row.source] },
    { runs: ["int", (row) => row.runs], passes: ["int", (row) => row.passes] },
  );
  await addTo(
    tx,
    "daily_totals",
    [...folded.days.values()].sort((a, b) => a.skillId - b.skillId || a.day - b.day),
    { skill_id: ["int", (row) => row.skillId], day: ["int", (row) => row.day] },
    TOTALS_COLUMNS,
  );
  await addTo(
    tx,
    "key_volume",
    [...folded.runsByKey],
    { key_id: ["int", ([id]) => id] },
    { runs: ["bigint", ([, runs]) => runs] },
  );
  await addCounts(tx, "token_bands", "band", folded.tokenBands);
  const days = await addCounts(tx, "token_counts", "tokens", folded.tokenCounts);
  if (days.length === 0) return;
  await tx.execute(sql`
    delete from daily_p90 using unnest(${arrayOf("int", days)}) changed
    where day >= changed and day < changed + ${WINDOW_DAYS}`);
}
