import {
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
} from "drizzle-orm/pg-core";
import type { Condition, CriterionVerdict } from "@/lib/core/delta/trial";
import { instant, wide } from "../columns";
import { keys } from "./accounts";
import { skills } from "./skills";

export const trials = pgTable(
  "trials",
  {
    keyId: integer().notNull(),
    id: text().notNull(),
    /** Sorted. With `task`, they identify the task. */
    skillIds: integer().array().notNull(),
    /** Those of its skills that it named without an owner, case-folded, for a remap. Null where that is not known. */
    bareNames: text().array(),
    task: text().notNull(),
    title: text(),
    agent: text(),
    model: text(),
    judge: text(),
    condition: text().$type<Condition>().notNull(),
    goalCompletion: doublePrecision(),
    instructionFollowing: doublePrecision(),
    criteria: jsonb().$type<CriterionVerdict[]>(),
    error: text(),
    inputTokens: wide(),
    outputTokens: wide(),
    totalTokens: wide(),
    costUsd: doublePrecision(),
    durationMs: doublePrecision(),
    domain: text(),
    version: text(),
    /** The digest of the skill's newest version when the trial came, which stands in for a missing `version`. */
    assumedVersion: text(),
    solve: text(),
    skillUsed: boolean(),
    /** Names the wording and rubric that its task had. Null where that is not known. */
    edition: text(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.keyId] }), index().using("gin", table.skillIds)],
);

/** Each key keeps its own copy of a task, so that an untrusted key cannot rewrite a trusted one's. */
export const evaluationTasks = pgTable(
  "evaluation_tasks",
  {
    id: serial().primaryKey(),
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    skillIds: integer().array().notNull(),
    task: text().notNull(),
    /** The prompt, rubrics and input files. */
    content: jsonb().notNull(),
    digest: text().notNull(),
  },
  (table) => [index().using("gin", table.skillIds)],
);

/** What curators have decided of a skill's tasks. */
export const taskStandings = pgTable(
  "task_standings",
  {
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    /** Of the task's name, which may be too long for an index. */
    taskDigest: text().notNull(),
    task: text().notNull(),
    /** The edition in the accepted suite. */
    edition: text(),
    withdrawn: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.skillId, table.taskDigest] })],
);

/** Domains that a curator set. Any other skill's is suggested from its text. */
export const skillDomains = pgTable("skill_domains", {
  skillId: integer()
    .primaryKey()
    .references(() => skills.id),
  domain: text().notNull(),
});

/** Dollars for a million tokens. */
export const modelPrices = pgTable("model_prices", {
  model: text().primaryKey(),
  inputUsd: doublePrecision().notNull(),
  outputUsd: doublePrecision().notNull(),
});

/** A skill's trusted trials with their repeats summed. Every skill that has had trials has a row. */
export const trialRollups = pgTable("trial_rollups", {
  skillId: integer()
    .primaryKey()
    .references(() => skills.id),
  /** JSON, as `lib/trials/figures/rollup-cells.ts` writes it. Null until it has been made. */
  cells: text(),
});

/** Each skill's headline delta, derived from trusted trials. */
export const skillDeltas = pgTable(
  "skill_deltas",
  {
    skillId: integer()
      .notNull()
      .references(() => skills.id),
    /** Empty for the figure over all models. */
    model: text().notNull(),
    /** Null under 3 tasks. */
    delta: doublePrecision(),
    low: doublePrecision(),
    high: doublePrecision(),
    verdict: text().$type<"helps" | "hurts" | "no_clear_effect" | "not_enough_evidence">().notNull(),
    tasks: integer().notNull(),
    /** Its trials had other skills too. */
    joint: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.skillId, table.model] })],
);
