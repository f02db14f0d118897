import { randomUUID } from "node:crypto";
import type { Db } from "@/db/connection";
import { noteLiveClaims } from "@/db/live-claims";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Conventions } from "@/lib/decoding/conventions";
import type { IntakeResult, Notes } from "@/lib/decoding/raw-record";
import type { RecordList } from "@/lib/decoding/read-records";
import { refreshDeltas } from "../figures/refresh-deltas";
import { type Trial, trialRecords } from "../trial-record";
import { derivedIds } from "./derived-ids";
import { fileEvidence, noIntake, type Store } from "./file-evidence";
import { type FiledTrial, mergeTrial } from "./merge-trial";
import { knownTrials, writeTrials } from "./trial-rows";

const storeTrials: Store<Trial> = async (tx, keyId, records) => {
  const derived = await derivedIds(
    tx,
    keyId,
    records.map(({ value }) => value),
  );
  const sent = records.map(({ value, bareNames, ...place }) => ({
    place,
    bareNames,
    trial: { ...value, id: value.id ?? derived.get(value) ?? randomUUID() },
  }));
  const stored = await knownTrials(
    tx,
    keyId,
    sent.map(({ trial }) => trial.id),
  );
  const changed = new Map<string, FiledTrial & { bareNames: string[] }>();
  const result = noIntake();
  for (const { place, bareNames, trial } of sent) {
    const known = changed.get(trial.id) ?? stored.get(trial.id);
    // An export spells out the version that was assumed; sending that back says nothing new.
    if (trial.version === stored.get(trial.id)?.assumedVersion && known?.version === null) trial.version = null;
    const merge = known ? mergeTrial(known, trial) : { merged: trial, changed: true };
    if ("field" in merge) result.rejected.push({ ...place, ...merge });
    else if (!merge.changed) result.duplicates++;
    else {
      result[known ? "updated" : "accepted"]++;
      changed.set(trial.id, { ...merge.merged, bareNames });
    }
  }
  await noteLiveClaims(
    tx,
    { kind: "trials", keyId, how: "report" },
    sent.flatMap(({ trial }) => (stored.has(trial.id) ? [trial] : [])),
  );
  await writeTrials(tx, keyId, [...changed.values()]);
  await refreshDeltas(
    tx,
    [...changed.values()].flatMap((trial) => trial.skillIds),
  );
  return result;
};

/** Stores trials, and returns once the deltas of their skills include them. `listOf` makes a list from objects. */
export function ingestTrials(
  db: Db,
  actor: Actor,
  list: RecordList,
  conventions?: Conventions,
): Promise<IntakeResult & Notes> {
  permit(actor, "report");
  return fileEvidence(db, actor, { type: trialRecords, list, conventions }, storeTrials);
}
