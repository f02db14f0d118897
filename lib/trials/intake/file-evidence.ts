import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { parseSkillName } from "@/lib/common/skill-id";
import type { Conventions } from "@/lib/decoding/conventions";
import { asRecord } from "@/lib/decoding/json";
import type { IntakeResult, Notes } from "@/lib/decoding/raw-record";
import type { RecordList } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-reader";
import type { Placed, RecordType } from "@/lib/decoding/record-type";
import { withAttribution } from "@/lib/skills/attribution";
import { resolveLogged } from "@/lib/skills/resolve-logged";

export type Attributed<Value> = Omit<Value, "skills"> & { skillIds: number[] };
/** `bareNames` are those of its skills that it named without an owner, so that a remap can find it. */
export type Filed<Value> = Placed<Attributed<Value>> & { bareNames: string[] };
export type Store<Value> = (tx: Db, keyId: number, records: Filed<Value>[]) => Promise<IntakeResult>;

export const noIntake = (): IntakeResult => ({ accepted: 0, updated: 0, duplicates: 0, rejected: [] });

/** Writers of trials and tasks take turns, so that a delta is always computed from committed rows. */
export function lockEvaluations(tx: Db): Promise<void> {
  return takeLock(tx, "evaluations");
}

export function bareNamesIn(skills: string[]): string[] {
  return skills.map(parseSkillName).flatMap(({ form, key }) => (form === "bare" ? key : []));
}

export function listOf(records: object[]): RecordList {
  return { format: "json", records: records.map((record, index) => asRecord(record, index + 1)) };
}

/** Validates records one by one, resolves their skills' names for the actor's key, and stores the valid ones. */
export async function fileEvidence<Value extends { skills: string[] }>(
  db: Db,
  actor: Actor,
  input: { type: RecordType<Value>; list: RecordList; conventions?: Conventions },
  store: Store<Value>,
): Promise<IntakeResult & Notes> {
  const key = await reportingKey(db, actor);
  const { valid, rejected, notes } = parseRecords(input.type, input.list, input.conventions);
  if (valid.length === 0) return { ...noIntake(), rejected, ...notes };
  const names = valid.flatMap(({ value }) => value.skills);
  const result = await withAttribution(
    db,
    () => resolveLogged(db, key.id, names),
    async (tx, meanings) => {
      await lockEvaluations(tx);
      const records = valid.map(({ value: { skills, ...fields }, ...place }) => {
        const ids = new Set(skills.flatMap((name) => meanings.get(name)?.id ?? []));
        const bareNames = bareNamesIn(skills);
        return { ...place, bareNames, value: { ...fields, skillIds: [...ids].sort((a, b) => a - b) } };
      });
      return store(tx, key.id, records);
    },
  );
  return { ...result, ...notes, rejected: rejected.concat(result.rejected).sort((a, b) => a.index - b.index) };
}
