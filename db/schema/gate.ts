import { sql } from "drizzle-orm";
import { index, integer, jsonb, pgTable, primaryKey, serial, smallint, text } from "drizzle-orm/pg-core";
import type { Policy } from "@/lib/core/gate/policy";
import type { Outcome } from "@/lib/core/gate/rank";
import { bytes, instant, wide } from "../columns";
import { skillVersions } from "./catalog";
import { skills } from "./skills";

export const deployments = pgTable("deployments", {
  id: serial().primaryKey(),
  name: text().notNull().unique(),
  /** They still lead here, until another deployment takes them. */
  formerNames: text().array().notNull().default([]),
  policy: jsonb().$type<Policy>().notNull(),
  /** Counts the policies that it has had. */
  revision: integer().notNull(),
  /** How long a query's text is kept after it was last asked; 0 keeps none. */
  retentionDays: integer().notNull().default(90),
  /** The unguessable part of its feed's address. */
  feedToken: text().notNull(),
  /** Counts the changes to its proven versions and rollouts, so that a call learns of them with no further query. */
  stagingRevision: integer().notNull().default(0),
});

export const policyRevisions = pgTable(
  "policy_revisions",
  {
    deploymentId: integer()
      .notNull()
      .references(() => deployments.id, { onDelete: "cascade" }),
    revision: integer().notNull(),
    policy: jsonb().$type<Policy>().notNull(),
    actor: text().notNull(),
    reason: text(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.deploymentId, table.revision] })],
);

/** Outlives the queries' text. */
export const dailyOutcomes = pgTable(
  "daily_outcomes",
  {
    deploymentId: integer()
      .notNull()
      .references(() => deployments.id, { onDelete: "cascade" }),
    day: integer().notNull(),
    outcome: text().$type<Outcome>().notNull(),
    calls: wide().notNull(),
  },
  (table) => [primaryKey({ columns: [table.deploymentId, table.day, table.outcome] })],
);

/** One row for each distinct query, with its secrets masked. */
export const pastQueries = pgTable(
  "past_queries",
  {
    deploymentId: integer()
      .notNull()
      .references(() => deployments.id, { onDelete: "cascade" }),
    digest: text().notNull(),
    query: text().notNull(),
    /** Another router's matches, as JSON pairs of a skill's row id and its relevance. */
    candidates: text(),
    calls: wide().notNull(),
    /** The calls whose outcome was not `ok`, by day. Null in a row that release 0.1.0 wrote last. */
    missedByDay: jsonb().$type<Record<string, number>>(),
    lastDay: integer().notNull(),
    lastOutcome: text().$type<Outcome>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.deploymentId, table.digest] }),
    index("past_queries_unserved").on(table.deploymentId, table.calls, table.digest).where(sql`last_outcome <> 'ok'`),
  ],
);

/** What searching a deployment's past queries found, so that a restart need not search again. Unlogged, and in no backup. */
export const savedMatches = pgTable("saved_matches", {
  deploymentId: integer()
    .primaryKey()
    .references(() => deployments.id, { onDelete: "cascade" }),
  /** Of the search that made it. Another's is ignored. */
  edition: text().notNull(),
  day: integer().notNull(),
  /** The rest is as `lib/gate/preview/saved-matches.ts` writes it. */
  digests: text().notNull(),
  entries: bytes().notNull(),
  stamps: bytes().notNull(),
});

export const batteries = pgTable(
  "batteries",
  {
    deploymentId: integer()
      .notNull()
      .references(() => deployments.id, { onDelete: "cascade" }),
    name: text().notNull(),
    queries: jsonb().$type<string[]>().notNull(),
    savedAt: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.deploymentId, table.name] })],
);

/** The latest scan attached to a version. */
export const scans = pgTable("scans", {
  versionId: integer()
    .primaryKey()
    .references(() => skillVersions.id),
  tool: text().notNull(),
  findingCount: integer().notNull(),
  /** The first of them. */
  findings: jsonb()
    .$type<{ rule: string; level: string; message: string; file: string | null; line: number | null }[]>()
    .notNull(),
  attachedBy: text().notNull(),
  attachedAt: instant().notNull().defaultNow(),
});

/** Derived: the digest of each version's archive, so that a feed need not build them all to list them. */
export const versionArchives = pgTable("version_archives", {
  versionId: integer()
    .primaryKey()
    .references(() => skillVersions.id),
  digest: text().notNull(),
  /** Why the installer would skip it. */
  problem: text(),
});

/** Derived: each skill's weighted terms, so that a process starts without reading every body again. */
export const searchDocuments = pgTable("search_documents", {
  skillId: integer()
    .primaryKey()
    .references(() => skills.id),
  versionId: integer()
    .notNull()
    .references(() => skillVersions.id),
  nameKey: text().notNull(),
  analyzer: smallint().notNull(),
  terms: bytes().notNull(),
});
