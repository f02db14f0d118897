import { groupDeltas } from "@/lib/core/delta/groups";
import { leftOutOf, pairTrials } from "@/lib/core/delta/pairs";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import { parseRecords } from "@/lib/decoding/record-reader";
import type { Deltas } from "../figures/list-deltas";
import type { ImportOptions, SourceFile } from "../formats/reading";
import { listOf } from "../intake/file-evidence";
import type { ImportReply } from "../reply-schemas";
import { taskRecords } from "../task-record";
import { type Trial, trialRecords } from "../trial-record";
import { importFiles } from "./import-files";

/** Validates tasks, and stores none. */
export function checkTasks(records: object[]): IntakeResult {
  const { valid, rejected } = parseRecords(taskRecords, listOf(records));
  return { accepted: valid.length, updated: 0, duplicates: 0, rejected };
}

/** What an import would find, and the deltas of these files alone. It needs no server and stores nothing. */
export async function previewImport(files: SourceFile[], options: ImportOptions): Promise<ImportReply & Deltas> {
  const byId = new Map<string | null, Trial>();
  const reply = await importFiles(files, options, async (kind, records) => {
    if (kind === "tasks") return checkTasks(records);
    const { valid, rejected } = parseRecords(trialRecords, listOf(records));
    const before = byId.size;
    for (const { value } of valid) byId.set(value.id, { ...value, skills: [...new Set(value.skills)].sort() });
    const accepted = byId.size - before;
    return { accepted, updated: 0, duplicates: valid.length - accepted, rejected };
  });
  const trials = [...byId.values()];
  const pairs = pairTrials(trials);
  return { ...reply, groups: groupDeltas(pairs, "skill"), leftOut: leftOutOf(trials, pairs) };
}
