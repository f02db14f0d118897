import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { copyInto, copyText } from "@/db/copy";
import { noteLiveClaims } from "@/db/live-claims";
import { takeLock } from "@/db/locks";
import { arrayOf, columnNames, unnest } from "@/db/unnest";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { Placed } from "@/lib/decoding/record-type";
import { changeOf, queueChanges } from "./changes";
import { type MergeRule, mergeSighting } from "./merge-run";
import { RUN, RUN_COLUMNS, type Run } from "./run";

const COPY_FROM_ROWS = 100;
const TARGET = `executions (${Object.keys(RUN_COLUMNS).join(", ")})`;

/** A careful write waits out the key's other writes, so it cannot lose the same race twice. */
export function lockKeyRuns(tx: Db, keyId: number, mode: "shared" | "exclusive"): Promise<void> {
  return takeLock(tx, `runs.${keyId}`, mode);
}

export async function lockRuns(tx: Db, keyId: number, ids: string[]): Promise<Map<string, Run>> {
  const stored = await rows<Run>(
    tx,
    // Lateral, so that each id is one look-up in the index even where the table has never been analysed.
    sql`select run.* from unnest(${arrayOf("text", ids.toSorted())}) as wanted(wanted_id),
        lateral (select ${RUN} from executions where key_id = ${keyId} and id = wanted_id for update) run`,
  );
  return new Map(stored.map((run) => [run.id, run]));
}

function copyRuns(tx: Db, runs: Run[]): Promise<void> {
  // Most reporters leave most fields out, and an absent column costs nothing to write or parse.
  const used = Object.entries(RUN_COLUMNS).filter(([, [, read]]) => runs.some((run) => read(run) !== null));
  return copyInto(
    tx,
    `executions (${used.map(([name]) => name).join(", ")})`,
    copyText(runs, Object.fromEntries(used)),
  );
}

export async function insertRuns(tx: Db, runs: Run[]): Promise<void> {
  if (runs.length === 0) return;
  if (runs.length >= COPY_FROM_ROWS) await copyRuns(tx, runs);
  else await tx.execute(sql`insert into ${sql.raw(TARGET)} select * from ${unnest(runs, RUN_COLUMNS)}`);
  await queueChanges(
    tx,
    runs.map((run) => changeOf(run, 1)),
  );
}

export async function replaceRuns(tx: Db, pairs: [before: Run, after: Run][]): Promise<void> {
  if (pairs.length === 0) return;
  const excluded = sql.raw(
    Object.keys(RUN_COLUMNS)
      .map((name) => `excluded.${name}`)
      .join(", "),
  );
  await tx.execute(sql`
    insert into ${sql.raw(TARGET)} select * from ${unnest(
      pairs.map(([, after]) => after),
      RUN_COLUMNS,
    )}
    on conflict (key_id, id) do update set (${columnNames(RUN_COLUMNS)}) = (${excluded})`);
  await queueChanges(
    tx,
    pairs.flatMap(([before, after]) => [changeOf(before, -1), changeOf(after, 1)]),
  );
}

export async function deleteRuns(tx: Db, keyId: number, runs: Run[]): Promise<void> {
  if (runs.length === 0) return;
  const ids = arrayOf(
    "text",
    runs.map((run) => run.id),
  );
  // By address, so that each id is one look-up here too.
  await tx.execute(sql`
    delete from executions where ctid = any(array(
      select (select ctid from executions where key_id = ${keyId} and id = wanted) from unnest(${ids}) wanted))`);
  await queueChanges(
    tx,
    runs.map((run) => changeOf(run, -1)),
  );
}

/**
 * Stores one key's runs. Nearly all batches are new, so `assumeNew` skips the look-up; a known id then breaks the
 * primary key, and the caller tries again without it.
 */
export async function storeRuns(
  tx: Db,
  keyId: number,
  sent: Placed<Run>[],
  assumeNew: boolean,
  mergeRule: MergeRule,
): Promise<{ result: IntakeResult; added: Run[] }> {
  await lockKeyRuns(tx, keyId, assumeNew ? "shared" : "exclusive");
  const stored = assumeNew
    ? new Map<string, Run>()
    : await lockRuns(
        tx,
        keyId,
        sent.map(({ value }) => value.id),
      );
  const written = new Map<string, Run>();
  const result: IntakeResult = { accepted: 0, updated: 0, duplicates: 0, rejected: [] };
  for (const { value: run, index, line } of sent) {
    const known = written.get(run.id) ?? stored.get(run.id);
    const merge = known && mergeRule(known, run);
    if (!merge) {
      written.set(run.id, run);
      result.accepted++;
    } else if (merge.outcome === "updated") {
      written.set(run.id, merge.run);
      result.updated++;
    } else if (merge.outcome === "duplicate") result.duplicates++;
    else result.rejected.push({ index, line, field: merge.field, message: merge.message });
  }
  await noteLiveClaims(
    tx,
    { kind: "runs", keyId, how: mergeRule === mergeSighting ? "sighting" : "report" },
    sent.flatMap(({ value }) => (stored.has(value.id) ? [value] : [])),
  );
  const added = [...written.values()].filter((run) => !stored.has(run.id));
  await insertRuns(tx, added);
  await replaceRuns(
    tx,
    [...stored.values()].flatMap((before): [Run, Run][] => {
      const after = written.get(before.id);
      return after ? [[before, after]] : [];
    }),
  );
  return { result, added };
}
