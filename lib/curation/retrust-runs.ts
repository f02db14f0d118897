import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import type { Job } from "@/db/jobs";
import { takeLock } from "@/db/locks";
import { ATTRIBUTION_TOPIC, bumpRevision } from "@/db/revisions";
import { readSetting, writeSetting } from "@/db/settings";
import { giveWay } from "@/lib/common/give-way";
import { reattributeRuns } from "@/lib/runs/reattribute";
import { relist } from "@/lib/trials/relist";

const SETTING = "retrusting";
export const RUNS_PER_STEP = 2000;

/** The keys whose runs do not all follow their trust yet, each with the id of the last run that does. */
type Progress = [keyId: number, afterId: string][];

/** Rewrites one step's worth of runs. The caller holds the attribution lock. */
async function advance(tx: Db, due: Progress): Promise<boolean> {
  for (let room = RUNS_PER_STEP; due[0] && room > 0; ) {
    const [keyId, afterId] = due[0];
    const remaining = sql`executions.key_id = ${keyId} and executions.id > ${afterId}`;
    const [step] = await rows<{ runs: number; last: string }>(
      tx,
      sql`select count(*) as runs, max(id) as last
          from (select id from executions where ${remaining} order by id limit ${room}) next having count(*) > 0`,
    );
    if (step) await reattributeRuns(tx, sql`${remaining} and executions.id <= ${step.last}`);
    if (step?.runs === room) due[0] = [keyId, step.last];
    else due.shift();
    room -= step?.runs ?? 0;
  }
  await writeSetting(tx, SETTING, due);
  if (due.length > 0) return true;
  await relist(tx, sql`latest_version_id is null and merged_into is null`);
  // Intake remembers which skills are listed until this rises.
  await bumpRevision(tx, ATTRIBUTION_TOPIC);
  return false;
}

/**
 * Starts to bring these keys' runs under their trust, in the transaction that changed it. `finishRetrusting` does the
 * rest in short steps: one transaction over them all would stop intake, and on the embedded database everything.
 */
export async function startRetrusting(tx: Db, keyIds: number[]): Promise<void> {
  const others = (await readSetting<Progress>(tx, SETTING, [])).filter(([keyId]) => !keyIds.includes(keyId));
  await advance(tx, [...keyIds.map((keyId): Progress[number] => [keyId, ""]), ...others]);
}

export async function finishRetrusting(db: Db, signal?: AbortSignal): Promise<void> {
  let isDue = (await readSetting<Progress>(db, SETTING, [])).length > 0;
  while (isDue && !signal?.aborted) {
    await giveWay({ toPages: true });
    isDue = await db.transaction(async (tx) => {
      // No name or trust changes here, so the revision stays, and with it what writers have resolved.
      await takeLock(tx, ATTRIBUTION_TOPIC);
      return advance(tx, await readSetting<Progress>(tx, SETTING, []));
    });
  }
}

/** Carries on where a process was stopped halfway. */
export const retrustJob: Job = {
  name: "finish-retrusting",
  cron: "*/5 * * * *",
  catchUp: true,
  queue: { policy: "stately" },
  run: (db, _, signal) => finishRetrusting(db, signal),
};
