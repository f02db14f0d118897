import { bareNamesIn, lockEvaluations } from "@/lib/trials/intake/file-evidence";
import { type FiledTrial, mergeTrial } from "@/lib/trials/intake/merge-trial";
import { type KnownTrial, knownTrials, removeTrials, writeTrials } from "@/lib/trials/intake/trial-rows";
import { ABSENT_TRIAL, trialRecords } from "@/lib/trials/trial-record";
import type { Store } from "./store";

/** An update keeps a trial's time and skills, so a change of either is a removal and an addition. */
const isMoved = ([before, after]: [FiledTrial, FiledTrial]): boolean =>
  before.at !== after.at || before.skillIds.join() !== after.skillIds.join();

export const trialStore: Store<FiledTrial & { bareNames?: string[] }> = {
  type: trialRecords,
  refusalOf: () => undefined,
  namesIn: (record) => record.skills as string[],
  skillIdsOf: (trial) => trial.skillIds,
  recordOf: ({ assumedVersion: _, ...trial }: Partial<KnownTrial>, skills) => ({ ...trial, skills }),
  counts: (trial) => trial.error === null,

  rowOf({ id, record: { skills: names, ...fields }, now }, _key, skills) {
    const skillIds = [...new Set(skills.map((skill) => skill.id))].sort((a, b) => a - b);
    const bareNames = bareNamesIn(names as string[]);
    return {
      ...ABSENT_TRIAL,
      bareNames,
      ...fields,
      id,
      at: (fields.at as string | undefined) ?? now,
      skillIds,
    };
  },

  merge(stored, { bareNames: _, ...sent }) {
    // An export spells out the version that was assumed; sending that back says nothing new.
    const isAssumed = stored.version === null && sent.version === (stored as KnownTrial).assumedVersion;
    const merge = mergeTrial(stored, isAssumed ? { ...sent, version: null } : sent);
    if ("field" in merge) return { outcome: "conflict", ...merge };
    return merge.changed ? { outcome: "updated", row: merge.merged } : { outcome: "duplicate" };
  },

  async load(tx, keyId, ids) {
    await lockEvaluations(tx);
    return knownTrials(tx, keyId, ids);
  },

  async write(tx, keyId, { added, changed, removed }) {
    await removeTrials(tx, keyId, [...removed, ...changed.filter(isMoved).map(([before]) => before)]);
    await writeTrials(
      tx,
      keyId,
      [...added, ...changed.map(([, after]) => after)].map((trial) => ({ bareNames: [], ...trial })),
    );
  },
};
