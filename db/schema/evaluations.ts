import { index, integer, jsonb, pgTable, primaryKey, serial, text } from "drizzle-orm/pg-core";
import { instant } from "../columns";
import type { KeyRole } from "./accounts";
import { keys } from "./accounts";
import { skillVersions } from "./catalog";
import { skills } from "./skills";

export const EVALUATION_STATUSES = ["queued", "running", "done", "over_budget", "cancelled", "failed"] as const;
export type EvaluationStatus = (typeof EVALUATION_STATUSES)[number];

/** What it measures: a Skill Delta, whether skills are picked, or whether an edit is better. */
export const EVALUATION_KINDS = ["delta", "triggers", "improvement"] as const;
export type EvaluationKind = (typeof EVALUATION_KINDS)[number];

/** One start of the pipeline, over one skill or several, under one budget. */
export const evaluations = pgTable(
  "evaluations",
  {
    id: serial().primaryKey(),
    /** The key that its trials are filed under. */
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    role: text().$type<KeyRole>().notNull(),
    startedBy: text().notNull(),
    /** The namespace whose quota it counts against, if an author started it. */
    quotaOwner: text(),
    settings: jsonb().notNull(),
    estimate: jsonb().notNull(),
    spent: jsonb().notNull(),
    status: text().$type<EvaluationStatus>().notNull().default("queued"),
    message: text(),
    /** Names the worker's attempt that holds it. Another may take over once the heartbeat stops. */
    lease: text(),
    heartbeatAt: instant(),
    startedAt: instant().notNull().defaultNow(),
    /** How many steps had an error when it last ended. */
    brokenSteps: integer().notNull().default(0),
    /** Set while a curator keeps its trials and runs out of every figure. */
    withdrawnAt: instant(),
    kind: text().$type<EvaluationKind>().notNull().default("delta"),
    /** What the other kinds start from besides their skills: prompts, a library, agents' reasons. */
    brief: jsonb(),
  },
  (table) => [index().on(table.status), index().on(table.quotaOwner, table.startedAt)],
);

export const evaluationSubjects = pgTable(
  "evaluation_subjects",
  {
    evaluationId: integer()
      .notNull()
      .references(() => evaluations.id, { onDelete: "cascade" }),
    /** The skill's id when it started, which its steps are filed under. */
    slug: text().notNull(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    versionId: integer()
      .notNull()
      .references(() => skillVersions.id),
    digest: text().notNull(),
    /** The kept suite that `tasks` came from. */
    suiteId: integer().references(() => evaluationSuites.id),
    /** Null where tasks are generated. */
    tasks: jsonb(),
    guidance: text(),
  },
  (table) => [primaryKey({ columns: [table.evaluationId, table.slug] }), index().on(table.skillId)],
);

/** The output of each finished step, so that none is paid for twice. */
export const evaluationSteps = pgTable(
  "evaluation_steps",
  {
    evaluationId: integer()
      .notNull()
      .references(() => evaluations.id, { onDelete: "cascade" }),
    skill: text().notNull(),
    stage: text().notNull(),
    /** A digest, since a step's name may be too long for an index. */
    nameDigest: text().notNull(),
    name: text().notNull(),
    inputs: text().notNull(),
    output: jsonb().notNull(),
  },
  (table) => [
    primaryKey({
      name: "evaluation_steps_pk",
      columns: [table.evaluationId, table.skill, table.stage, table.nameDigest],
    }),
  ],
);

/** Every saved edition of a skill's suite. The newest is the kept one. */
export const evaluationSuites = pgTable(
  "evaluation_suites",
  {
    id: serial().primaryKey(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    tasks: jsonb().notNull(),
    savedBy: text().notNull(),
    savedAt: instant().notNull().defaultNow(),
    /** Null for an author's edit that no curator has accepted. */
    acceptedBy: text(),
  },
  (table) => [index().on(table.skillId)],
);

/** An edit that an evaluation has proven, and what a person made of it. The edit itself is among the steps. */
export const proposals = pgTable("proposals", {
  evaluationId: integer()
    .primaryKey()
    .references(() => evaluations.id, { onDelete: "cascade" }),
  summary: text().notNull(),
  provenAt: instant().notNull().defaultNow(),
  decision: text().$type<"accepted" | "rejected">(),
  decidedBy: text(),
  reason: text(),
  /** The version that accepting it made. */
  versionId: integer().references(() => skillVersions.id),
});
