import { isDeepStrictEqual } from "node:util";
import { quote } from "@/lib/common/text";
import type { Trial } from "../trial-record";
import type { Attributed } from "./file-evidence";

export type FiledTrial = Attributed<Trial> & { id: string };
export type Merge = { merged: FiledTrial; changed: boolean } | { field: string; message: string };

const isAbsent = (value: unknown): boolean => value == null || (Array.isArray(value) && value.length === 0);

/** A trial sent again may fill what was absent, and may contradict nothing. It keeps its first time. */
export function mergeTrial(known: FiledTrial, sent: FiledTrial): Merge {
  if (known.error !== null && sent.error === null) {
    return {
      field: "error",
      message: `the trial ${quote(known.id)} is stored as an error; give a new attempt a new id`,
    };
  }
  const filled: Record<string, unknown> = {};
  for (const field of Object.keys(sent) as (keyof FiledTrial)[]) {
    if (field === "at" || isAbsent(sent[field]) || isDeepStrictEqual(sent[field], known[field])) continue;
    if (field === "skillIds")
      return { field: "skills", message: `the trial ${quote(known.id)} is stored with other skills` };
    if (!isAbsent(known[field])) {
      return {
        field,
        message: `contradicts the trial ${quote(known.id)}, which is stored with ${quote(known[field])}`,
      };
    }
    filled[field] = sent[field];
  }
  return { merged: { ...known, ...filled }, changed: Object.keys(filled).length > 0 };
}
