import type { Db } from "@/db/connection";
import type { ReportingKey } from "@/lib/accounts/actor";
import type { RecordType, Refusal } from "@/lib/decoding/record-type";
import type { SkillRef } from "@/lib/skills/skill";
import type { Fields } from "../schemas";

/** What one upload or live report says of one run or trial. */
export interface Claim {
  id: string;
  record: Fields;
  /** When it came, which dates a record that has no time. */
  now: string;
  how: "upload" | "report" | "sighting" | "rating";
}

export interface Stored {
  id: string;
}

export type Merged<Row> =
  { outcome: "duplicate" } | { outcome: "updated"; row: Row } | ({ outcome: "conflict" } & Refusal);

/** How uploads reach runs, or trials. Each table is still written by its own folder's functions. */
export interface Store<Row extends Stored = Stored> {
  type: RecordType<Fields>;
  refusalOf(record: Fields, key: ReportingKey): Refusal | undefined;
  namesIn(record: Fields): string[];
  rowOf(claim: Claim, key: ReportingKey, skills: SkillRef[]): Row;
  skillIdsOf(row: Row): number[];
  /** A row as a record again. `slugs` are those of `skillIdsOf`. */
  recordOf(row: Row, slugs: string[]): Fields;
  /** Whether it enters today's figures, given that its key is trusted. */
  counts(row: Row): boolean;
  merge(stored: Row, sent: Row, claim: Claim): Merged<Row>;
  /** Also locks out the key's live reports. */
  load(tx: Db, keyId: number, ids: string[]): Promise<Map<string, Row>>;
  write(
    tx: Db,
    keyId: number,
    changes: { added: Row[]; changed: [before: Row, after: Row][]; removed: Row[] },
  ): Promise<void>;
}
