import { boolean, index, integer, pgTable, primaryKey, serial, smallint, text, unique } from "drizzle-orm/pg-core";
import { bytes, instant } from "../columns";
import { skills } from "./skills";

export const skillVersions = pgTable(
  "skill_versions",
  {
    id: serial().primaryKey(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    /** SHA-256, in hex, of its files or of a catalog entry's text. */
    digest: text().notNull(),
    /** Import order within the skill. Importing an earlier digest again moves it to the top. */
    sequence: integer().notNull(),
    importedAt: instant().notNull().defaultNow(),
    description: text().notNull(),
    /** SKILL.md without its front matter. */
    body: text().notNull().default(""),
    syntheticQueries: text().array().notNull().default([]),
    keyTopics: text().array().notNull().default([]),
    hasFiles: boolean().notNull(),
    /** The name of the folder that it came in. */
    folder: text(),
    repository: text(),
    path: text(),
    commit: text(),
    licence: text(),
    /** Names the collection that last brought it, so that a sync retires only that collection's skills. */
    collection: text(),
    importedBy: text().notNull().default(""),
    /** The ratings in force, in thousandths; all null while unrated. */
    safety: smallint(),
    completeness: smallint(),
    executability: smallint(),
    maintainability: smallint(),
    costAwareness: smallint(),
    /** When a curator approved this version. */
    approvedAt: instant(),
    /** A curator blocked this version for every deployment. */
    blocked: boolean().notNull().default(false),
    /** It came after a curator's zero or block, or a model edited it, and so it waits whenever it is not approved. */
    awaitingCurator: boolean().notNull().default(false),
    /** The model whose accepted proposal made this version. */
    editedByModel: text(),
  },
  (table) => [unique().on(table.skillId, table.digest), index().on(table.collection), index().on(table.digest)],
);

export const blobs = pgTable("blobs", {
  digest: text().primaryKey(),
  content: bytes().notNull(),
});

export const versionFiles = pgTable(
  "version_files",
  {
    versionId: integer()
      .notNull()
      .references(() => skillVersions.id),
    path: text().notNull(),
    digest: text()
      .notNull()
      .references(() => blobs.digest),
    size: integer().notNull(),
    executable: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.versionId, table.path] })],
);

/** What each rater said. The ratings in force on `skill_versions` are derived from these. */
export const versionRatings = pgTable(
  "version_ratings",
  {
    versionId: integer()
      .notNull()
      .references(() => skillVersions.id),
    rater: text().$type<"evaluator" | "model" | "curator">().notNull(),
    safety: smallint(),
    completeness: smallint(),
    executability: smallint(),
    maintainability: smallint(),
    costAwareness: smallint(),
    /** The evaluator's version, the model's name, or the curator who imported a catalog. */
    by: text().notNull(),
    /** JSON: by dimension, a reason and who gave it. */
    notes: text().notNull().default("{}"),
  },
  (table) => [primaryKey({ columns: [table.versionId, table.rater] })],
);

/** The evaluator's findings, as JSON. */
export const versionReports = pgTable("version_reports", {
  versionId: integer()
    .primaryKey()
    .references(() => skillVersions.id),
  evaluator: text().notNull(),
  report: text().notNull(),
  /** What another release of the evaluator says, until a curator accepts it. */
  nextEvaluator: text(),
  nextReport: text(),
});

/** An author's dispute of one finding of one version, and a curator's decision on it. */
export const findingReviews = pgTable(
  "finding_reviews",
  {
    versionId: integer()
      .notNull()
      .references(() => skillVersions.id),
    fingerprint: text().notNull(),
    dispute: text(),
    disputedBy: text(),
    decision: text().$type<"waived" | "upheld">(),
    reason: text(),
    decidedBy: text(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.versionId, table.fingerprint] })],
);
