import { quote } from "@/lib/common/text";
import { ConventionSurvey, type Conventions } from "./conventions";
import type { Notes, RawRecord, Rejection } from "./raw-record";
import type { Layout, RecordList } from "./read-records";
import type { Placed, RecordType } from "./record-type";

const MOST_NOTES = 100;
const NAMES_SHOWN = 20;

export type Entry<Value> = Placed<Value> | Rejection;

/**
 * Reads one file's records in order, letting the others settle what is ambiguous in one. The caller supplies the survey,
 * since it may hold the file or have to read it again: `reader.read(batch) ?? reader.readSurveyed(batch, survey)`.
 */
export class RecordReader<Value> {
  conventions: Conventions;
  private readonly ignored = new Set<string>();
  private readonly warnings: string[] = [];
  private doubt?: string;
  private settled = false;
  private index = 0;

  constructor(
    private readonly type: RecordType<Value>,
    private readonly layout: Layout,
    { dateOrder, decimal }: Conventions,
  ) {
    this.conventions = { dateOrder, decimal, semicolons: layout.delimiter === ";" };
    if (layout.otherSheets?.length)
      this.warnings.push(
        `Only the sheet ${quote(layout.sheet)} was read, not ${layout.otherSheets.map(quote).join(", ")}.`,
      );
  }

  get notes(): Notes {
    return { ignoredFields: [...this.ignored], warnings: this.warnings };
  }

  private readonly ignore = (name: string): void => {
    if (name !== "" && this.ignored.size < MOST_NOTES) this.ignored.add(name.slice(0, 200).toWellFormed());
  };

  /** Undefined when the whole file must be surveyed first: always for a table, and for JSON at an ambiguous value. */
  read(batch: RawRecord[]): Entry<Value>[] | undefined {
    if (!this.settled && this.layout.names) return undefined;
    const entries: Entry<Value>[] = [];
    for (const raw of batch) {
      const index = this.index + entries.length;
      const { line } = raw;
      const read = this.type.read(raw, this.conventions, this.ignore);
      if (this.doubt) entries.push({ index, line, field: "at", message: this.doubt });
      else if ("value" in read) entries.push({ index, line, value: read.value });
      else if (read.ambiguous && !this.settled) return undefined;
      else entries.push({ index, line, field: read.field, message: read.message + this.namesIfMissing(raw, read) });
    }
    for (const { warning } of batch) if (warning && this.warnings.length < MOST_NOTES) this.warnings.push(warning);
    this.index += batch.length;
    return entries;
  }

  readSurveyed(batch: RawRecord[], survey: ConventionSurvey): Entry<Value>[] {
    this.doubt = this.conventions.dateOrder ? undefined : survey.doubt();
    [this.conventions, this.settled] = [survey.settle(this.conventions), true];
    if (this.doubt) this.conventions.dateOrder = undefined;
    return this.read(batch) as Entry<Value>[];
  }

  /** A required field may well be there under a name that is not known. */
  private namesIfMissing({ fields = {} }: RawRecord, refusal: Pick<Rejection, "field" | "message">): string {
    if (refusal.message !== "is required") return "";
    const names = this.layout.names ?? Object.keys(fields);
    const taken = names.map(this.type.fieldOf);
    if (taken.includes(refusal.field ?? "") || !taken.includes(undefined)) return "";
    return `, and is none of ${names.slice(0, NAMES_SHOWN).map(quote).join(", ")}`;
  }
}

export function surveyRecords<Value>(
  type: RecordType<Value>,
  records: RawRecord[],
  survey = new ConventionSurvey(),
): ConventionSurvey {
  for (const raw of records) type.survey(raw, survey);
  return survey;
}

/** Understands each record of a request. */
export function parseRecords<Value>(
  type: RecordType<Value>,
  list: RecordList,
  given: Conventions = {},
): { valid: Placed<Value>[]; rejected: Rejection[]; notes: Notes; conventions: Conventions } {
  const reader = new RecordReader(type, list, given);
  const valid: Placed<Value>[] = [];
  const rejected: Rejection[] = [];
  for (const entry of reader.read(list.records) ??
    reader.readSurveyed(list.records, surveyRecords(type, list.records))) {
    if ("value" in entry) valid.push(entry);
    else rejected.push(entry);
  }
  return { valid, rejected, notes: reader.notes, conventions: reader.conventions };
}
