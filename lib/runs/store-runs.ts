import { sql } from "drizzle-orm";
import { type Db, only, rows } from "@/db/connection";
import { copyInto, copyText } from "@/db/copy";
import { noteLiveClaims } from "@/db/live-claims";
import { takeLock, triedShared } from "@/db/locks";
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

/** `lockKeyRuns`, shared, for those of the keys that need no wait. */
export async function lockFreeKeys(tx: Db, keyIds: number[]): Promise<Set<number>> {
  const free = await rows<{ id: number }>(
    tx,
    sql`select id from unnest(${arrayOf("int", keyIds)}) id where ${triedShared(sql`'runs.' || id`)}`,
  );
  return new Set(free.map(({ id }) => id));
}

/** The stored ones among these runs, locked in one order. */
export function lockStored(tx: Db, wanted: Pick<Run, "keyId" | "id">[]): Promise<Run[]> {
  const given = unnest(
    wanted.toSorted((a, b) => a.keyId - b.keyId || (a.id < b.id ? -1 : 1)),
    { wanted_key: ["int", (run) => run.keyId], wanted_id: ["text", (run) => run.id] },
  );
  return rows<Run>(
    tx,
    // Lateral, so that each id is one look-up in the index even where the table has never been analysed.
    sql`select run.* from ${given},
        lateral (select ${RUN} from executions where key_id = wanted_key and id = wanted_id for update) run`,
  );
}

export async function lockRuns(tx: Db, keyId: number, ids: string[]): Promise<Map<string, Run>> {
  const stored = await lockStored(
    tx,
    ids.map((id) => ({ keyId, id })),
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

/** The runs of one request. */
export interface Report {
  keyId: number;
  sent: Placed<Run>[];
  mergeRule: MergeRule;
}

/**
 * Writes reports as if each had come after the one before. `stored` are the runs that they speak of, locked.
 * `hasUploads` may spare the look for uploads that hold those runs too.
 */
export async function writeReports(
  tx: Db,
  reports: Report[],
  stored: Run[],
  hasUploads: (keyId: number) => boolean = () => true,
): Promise<{ results: IntakeResult[]; added: Run[] }> {
  const byKey = new Map(reports.map(({ keyId }) => [keyId, new Map<string, { before?: Run; now: Run }>()]));
  for (const run of stored) byKey.get(run.keyId)?.set(run.id, { before: run, now: run });
  const results: IntakeResult[] = [];
  for (const { keyId, sent, mergeRule } of reports) {
    const runs = byKey.get(keyId) ?? new Map<string, never>();
    const result: IntakeResult = { accepted: 0, updated: 0, duplicates: 0, rejected: [] };
    for (const { value: run, index, line } of sent) {
      const known = runs.get(run.id);
      if (!known) {
        runs.set(run.id, { now: run });
        result.accepted++;
        continue;
      }
      const merge = mergeRule(known.now, run);
      if (merge.outcome === "updated") {
        known.now = merge.run;
        result.updated++;
      } else if (merge.outcome === "duplicate") result.duplicates++;
      else result.rejected.push({ index, line, field: merge.field, message: merge.message });
    }
    results.push(result);
    if (stored.length === 0 || !hasUploads(keyId)) continue;
    await noteLiveClaims(
      tx,
      { kind: "runs", keyId, how: mergeRule === mergeSighting ? "sighting" : "report" },
      sent.flatMap(({ value }) => (runs.get(value.id)?.before ? [value] : [])),
    );
  }
  const all = [...byKey.values()].flatMap((runs) => [...runs.values()]);
  const added = all.filter(({ before }) => !before).map(({ now }) => now);
  await insertRuns(tx, added);
  await replaceRuns(
    tx,
    all.flatMap(({ before, now }): [Run, Run][] => (before && before !== now ? [[before, now]] : [])),
  );
  return { results, added };
}

/**
 * Stores one key's runs. Nearly all batches are new, so `assumeNew` skips the look-up; a known id then breaks the
 * primary key, and the caller tries again without it.
 */
export async function storeRuns(
  tx: Db,
  report: Report,
  assumeNew: boolean,
): Promise<{ result: IntakeResult; added: Run[] }> {
  await lockKeyRuns(tx, report.keyId, assumeNew ? "shared" : "exclusive");
  const stored = assumeNew
    ? []
    : await lockStored(
        tx,
        report.sent.map(({ value }) => value),
      );
  const { results, added } = await writeReports(tx, [report], stored);
  return { result: only(results), added };
}
