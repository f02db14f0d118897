/** One record as a file holds it, before its fields are understood. */
export interface RawRecord {
  /** Where it starts, counting from 1. */
  line: number;
  fields?: Record<string, unknown>;
  /** Why it cannot be read, instead of `fields`. */
  problem?: string;
  /** What a row with a problem holds, for a person to mend. */
  cells?: Record<string, unknown>;
  /** It can be read, but looks wrong. */
  warning?: string;
  /** Of an object that may wrap the real records, to find their lines. */
  text?: string;
}

export interface Rejection {
  /** Counts records from 0. */
  index: number;
  line?: number;
  field: string | null;
  message: string;
}

export interface IntakeResult {
  accepted: number;
  updated: number;
  duplicates: number;
  rejected: Rejection[];
}

/** What reading passed over or wondered at. */
export interface Notes {
  ignoredFields: string[];
  warnings: string[];
}

/** 200 when nothing is rejected, 207 when some are, 422 when all are. */
export function intakeStatus(result: IntakeResult): number {
  if (result.rejected.length === 0) return 200;
  return result.accepted + result.updated + result.duplicates > 0 ? 207 : 422;
}
