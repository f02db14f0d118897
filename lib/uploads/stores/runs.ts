import { dayOf, formatDay, today, windowStart } from "@/lib/common/days";
import { quote } from "@/lib/common/text";
import { refusalOf, toRun } from "@/lib/runs/ingest";
import { mergeRun, mergeSighting } from "@/lib/runs/merge-run";
import { type ExecutionRecord, executionRecords } from "@/lib/runs/record";
import type { Run } from "@/lib/runs/run";
import { deleteRuns, insertRuns, lockKeyRuns, lockRuns, replaceRuns } from "@/lib/runs/store-runs";
import type { SkillRef } from "@/lib/skills/skill";
import type { Store } from "./store";

const HOUR_MS = 3_600_000;

const dayOfRun = (run: Run): number => dayOf(Date.parse(run.at));

/** Sheets number their rows from 1 each week. A finished run that comes again on another day is not the same run. */
function isAnotherRun(stored: Run, sent: Run): boolean {
  if (stored.success === null || sent.success === null || dayOfRun(stored) === dayOfRun(sent)) return false;
  return Math.abs(Date.parse(stored.at) - Date.parse(sent.at)) >= HOUR_MS;
}

export const runStore: Store<Run> = {
  type: executionRecords,
  refusalOf: (record, key) => refusalOf(record as ExecutionRecord, key.deployment),
  namesIn: (record) => [record.skill as string],
  skillIdsOf: (run) => [run.skillId],
  recordOf: (run, [slug]) => ({ ...run, skill: run.loggedName ?? slug }),
  counts: (run) => run.success !== null && dayOfRun(run) >= windowStart(today()) && dayOfRun(run) <= today(),

  rowOf({ id, record, now }, key, [skill]) {
    const run = toRun(record as ExecutionRecord, key, skill as SkillRef, now);
    return Object.assign(run, { id, success: run.success ?? null, ratingSkipped: record.ratingSkipped === true });
  },

  merge(stored, sent, { how, record }) {
    if (how === "rating") {
      const { rating, ratingSkipped, reason } = sent;
      return { outcome: "updated", row: { ...stored, rating, ratingSkipped, reason } };
    }
    const merge = (how === "sighting" ? mergeSighting : mergeRun)(stored, sent);
    const isRatedLater = merge.outcome === "updated" && stored.rating === null && sent.rating !== null;
    if (how === "upload" && record.at && !isRatedLater && isAnotherRun(stored, sent)) {
      const [here, there] = [sent, stored].map((run) => formatDay(dayOfRun(run)));
      return {
        outcome: "conflict",
        field: "at",
        message: `is ${here}, but the stored run ${quote(stored.id)} is dated ${there}`,
      };
    }
    return merge.outcome === "updated" ? { outcome: "updated", row: merge.run } : merge;
  },

  async load(tx, keyId, ids) {
    await lockKeyRuns(tx, keyId, "exclusive");
    return lockRuns(tx, keyId, ids);
  },

  async write(tx, keyId, { added, changed, removed }) {
    await deleteRuns(tx, keyId, removed);
    await insertRuns(tx, added);
    await replaceRuns(tx, changed);
  },
};
