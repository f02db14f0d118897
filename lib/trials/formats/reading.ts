import { AppError, isAppError } from "@/lib/common/errors";
import type { Condition } from "@/lib/core/delta/trial";
import type { Column, ColumnOptions } from "@/lib/decoding/columns";
import type { Conventions } from "@/lib/decoding/conventions";
import type { ColumnMap } from "@/lib/decoding/record-type";
import { unlessPlaceholder } from "../record-parts";
import type { Fields } from "./fields";
import type { FileRole } from "./file-roles";

/** A file that may be read. Paths use `/`. */
export type SourceFile = {
  path: string;
  /** A file given by name is refused if it is in no known format; one met in a folder is passed over. */
  role: FileRole;
  /** The skill whose folder the file lies in. */
  enclosingSkill?: string;
  read: () => Promise<Uint8Array>;
};

export type ImportOptions = Conventions &
  ColumnOptions & {
    /** Of one file. A request has a limit; the command, which sends in parts, has none. */
    mostRecords?: number;
    sheet?: string;
    /** Takes a header that names no known field. */
    anyHeader?: boolean;
    skill?: string;
    agent?: string;
    model?: string;
    version?: string;
    condition?: Condition;
  };
export type Source = { file: SourceFile; files: ReadonlyMap<string, SourceFile>; options: ImportOptions };

/** Where in its file a record is: an index and line, or a path into the JSON such as `runs[3]`. */
export type Place = { index?: number; line?: number; place?: string };
export type Placed = Place & { record: Fields };
export type Refusal = Place & { field?: string | null; message: string; cells?: Fields };

/** How a file of plain records was read. */
export type Table = Omit<Conventions, "semicolons"> & {
  columns: Column[];
  map: ColumnMap;
  sheet?: string;
  otherSheets: string[];
};

/** What one file gives: records in the shape that the API takes, not yet validated. */
export type Reading = { trials: Placed[]; tasks: Placed[]; refused: Refusal[]; warnings: string[]; table?: Table };

export type Format = {
  name: string;
  recognizes: (document: Fields, source: Source) => boolean;
  read: (document: Fields, source: Source) => Reading | Promise<Reading>;
};

export function emptyReading(): Reading {
  return { trials: [], tasks: [], refused: [], warnings: [] };
}

/** Runs the step that reads one record, so that a fault refuses that record alone. */
export function attempt(reading: Reading, place: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!isAppError(error)) throw error;
    reading.refused.push({ place, message: error.message });
  }
}

export function skillOf({ options, file }: Source, named: string | null): string {
  const skill = options.skill ?? unlessPlaceholder(named) ?? file.enclosingSkill;
  if (!skill) throw new AppError("invalid", "It does not name its skill. Give one with --skill OWNER/NAME.");
  return skill;
}
