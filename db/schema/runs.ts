import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import { instant, wide } from "../columns";
import { keys } from "./accounts";
import { skills } from "./skills";

/** The raw runs. The rollups below are derived from it. It and they have no foreign key, which would halve intake. */
export const executions = pgTable(
  "executions",
  {
    keyId: integer().notNull(),
    skillId: integer().notNull(),
    at: instant().notNull(),
    durationMs: wide(),
    inputTokens: wide(),
    outputTokens: wide(),
    totalTokens: wide(),
    costUsd: doublePrecision(),
    rating: smallint(),
    ratingSkipped: boolean().notNull().default(false),
    success: boolean(),
    /** A check, not the agent, decided the outcome. */
    verified: boolean(),
    /** Whether the key's trust covers this skill; rewritten when that changes. */
    trusted: boolean().notNull(),
    id: text().notNull(),
    /** Null where the record gave none, which reads as `agent`. */
    source: text().$type<"mcp" | "cli" | "sandbox" | "agent">(),
    model: text(),
    agent: text(),
    version: text(),
    deployment: text(),
    reason: text(),
    /** The bare or plugin name in the record, case-folded; null where it gave an id. */
    loggedName: text(),
    machine: text(),
    invokedBy: text().$type<"user" | "model">(),
    inheritedTokens: wide(),
    decidedBy: text().$type<"agent" | "check" | "user" | "judge">(),
    asked: text().$type<"before" | "after" | "instruction" | "never">(),
    interrupted: boolean(),
  },
  (table) => [
    primaryKey({ columns: [table.keyId, table.id] }),
    index().on(table.skillId, table.at),
    // Partial, so that logs, which name no machine, pay for neither.
    index().on(table.machine, table.at).where(sql`machine is not null`),
    index("executions_asked").on(table.at).where(sql`asked is not null`),
  ],
);

/** Runs added and withdrawn since the last aggregation, written in the same transaction as the runs. */
export const pendingChanges = pgTable("pending_changes", {
  id: wide().primaryKey().generatedByDefaultAsIdentity(),
  at: instant().notNull().defaultNow(),
  /** A JSON array of changes. */
  changes: text().notNull(),
});

const count = () => integer().notNull();

/** Days count from 1970-01-01. An absent model or version is empty text. */
export const dailyRuns = pgTable(
  "daily_runs",
  {
    skillId: integer().notNull(),
    day: integer().notNull(),
    keyId: integer().notNull(),
    /** Runs with a known outcome; the columns from here to `tokenSum` are over these. */
    runs: count(),
    passes: count(),
    verified: count(),
    stars1: count(),
    stars2: count(),
    stars3: count(),
    stars4: count(),
    stars5: count(),
    tokenRuns: count(),
    tokenSum: wide().notNull(),
    /** What the runs with token counts were billed for beyond `tokenSum`. */
    inheritedSum: wide().notNull().default(0),
    unknown: count(),
    /** Of the unknown ones. */
    interrupted: count().default(0),
    skipped: count(),
    trusted: boolean().notNull(),
    source: text().notNull(),
    model: text().notNull(),
    version: text().notNull(),
  },
  (t) => [
    primaryKey({
      name: "daily_runs_pk",
      columns: [t.skillId, t.day, t.keyId, t.trusted, t.source, t.model, t.version],
    }),
  ],
);

/** Counted runs that say who decided their outcome. */
export const dailyDeciders = pgTable(
  "daily_deciders",
  {
    skillId: integer().notNull(),
    day: integer().notNull(),
    runs: count(),
    passes: count(),
    decidedBy: text().notNull(),
    source: text().notNull(),
    model: text().notNull(),
    version: text().notNull(),
  },
  (t) => [
    primaryKey({ name: "daily_deciders_pk", columns: [t.skillId, t.day, t.decidedBy, t.source, t.model, t.version] }),
  ],
);

/** Trusted runs that have no outcome, or that name a machine or who invoked the skill. What is absent is empty text. */
export const dailyUses = pgTable(
  "daily_uses",
  {
    skillId: integer().notNull(),
    day: integer().notNull(),
    runs: count(),
    /** Of those, the ones with no outcome. */
    unknown: count(),
    machine: text().notNull(),
    invokedBy: text().notNull(),
    source: text().notNull(),
    model: text().notNull(),
    version: text().notNull(),
  },
  (t) => [
    primaryKey({
      name: "daily_uses_pk",
      columns: [t.skillId, t.day, t.machine, t.invokedBy, t.source, t.model, t.version],
    }),
  ],
);

const totals = () => ({
  runs: count(),
  passes: count(),
  ratingSum: count(),
  ratingCount: count(),
  tokenRuns: count(),
  tokenSum: wide().notNull(),
});

/** Counted runs alone, one row a skill and day, so that a history costs the same however many report it. */
export const dailyTotals = pgTable(
  "daily_totals",
  { skillId: integer().notNull(), day: integer().notNull(), ...totals() },
  (table) => [primaryKey({ columns: [table.skillId, table.day] })],
);

/** Counted runs of all skills by day, model and source: headline figures and the filters' choices. */
export const dailyVolume = pgTable(
  "daily_volume",
  { day: integer().notNull(), model: text().notNull(), source: text().notNull(), runs: count(), passes: count() },
  (table) => [primaryKey({ columns: [table.day, table.model, table.source] })],
);

/** The same for trusted runs that have no outcome. */
export const dailyUnknown = pgTable(
  "daily_unknown",
  { day: integer().notNull(), model: text().notNull(), source: text().notNull(), runs: count() },
  (table) => [primaryKey({ columns: [table.day, table.model, table.source] })],
);

/** Every run that a key has sent, counted or not. */
export const keyVolume = pgTable("key_volume", { keyId: integer().primaryKey(), runs: wide().notNull() });

/** Counted runs by exact token count. */
export const tokenCounts = pgTable(
  "token_counts",
  { day: integer().notNull(), runs: count(), tokens: wide().notNull() },
  (table) => [primaryKey({ columns: [table.day, table.tokens] })],
);

/** The same in narrow bands, to find which few exact counts hold the P90. */
export const tokenBands = pgTable(
  "token_bands",
  { day: integer().notNull(), band: integer().notNull(), runs: count() },
  (table) => [primaryKey({ columns: [table.day, table.band] })],
);

/** The global P90 of the window that ends on each day. A missing day is computed when asked for. */
export const dailyP90 = pgTable("daily_p90", {
  day: integer().primaryKey(),
  p90: wide(),
  below: wide().notNull(),
  at: wide().notNull(),
  above: wide().notNull(),
});

/** Each skill's totals and score for the window in `score_window`. */
export const scores = pgTable("scores", {
  skillId: integer().primaryKey(),
  ...totals(),
  /** The score holds while the global P90 stays within these, so a drift rewrites few rows. */
  p90From: wide().notNull(),
  p90To: wide().notNull(),
  /** The `scores` revision at which any of the skill's rollups last changed. */
  revision: wide().notNull(),
  executionScore: smallint(),
});

/** One row. Its table lock is the aggregator's lock. */
export const scoreWindow = pgTable("score_window", {
  only: boolean().primaryKey().default(true),
  day: integer().notNull(),
  p90: wide(),
  aggregatedAt: instant().notNull(),
});

/** An agent asked for a known skill and did not get it. That is no run, and no outcome. */
export const failedLoads = pgTable(
  "failed_loads",
  {
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    id: text().notNull(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.keyId, table.id] }), index().on(table.skillId, table.at)],
);
