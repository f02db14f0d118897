import { sql } from "drizzle-orm";
import {
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import type { Evidence } from "@/lib/core/comparison/tally";
import { instant, wide } from "../columns";
import { skillVersions } from "./catalog";
import { deployments } from "./gate";

export const ROLLOUT_STATES = ["running", "promoted", "rolled_back", "ended"] as const;
export type RolloutState = (typeof ROLLOUT_STATES)[number];

const deploymentId = () =>
  integer()
    .notNull()
    .references(() => deployments.id, { onDelete: "cascade" });
const versionId = () =>
  integer()
    .notNull()
    .references(() => skillVersions.id);

/** While `rolloutShare` is set: the version that a deployment keeps serving, for each skill that has several. */
export const provenVersions = pgTable(
  "proven_versions",
  { deploymentId: deploymentId(), versionId: versionId() },
  (table) => [primaryKey({ columns: [table.deploymentId, table.versionId] })],
);

export const rollouts = pgTable(
  "rollouts",
  {
    id: serial().primaryKey(),
    deploymentId: deploymentId(),
    versionId: versionId(),
    againstId: versionId(),
    /** Fixed at its start, since past assignments are worked out from it. */
    share: doublePrecision().notNull(),
    state: text().$type<RolloutState>().notNull().default("running"),
    startedAt: instant().notNull(),
    /** With no verdict by then, a curator is asked. */
    dueAt: instant().notNull(),
    askedAt: instant(),
    /** When it stopped running. */
    closedAt: instant(),
    /** Of its latest state. */
    decidedBy: text(),
    reason: text(),
    /** When a curator let a rolled-back version try again. */
    releasedAt: instant(),
    /** Derived while it runs, and then kept as what the decision rested on. */
    evidence: jsonb().$type<Evidence>(),
    /** The skill's revision in `scores` that the evidence covers. */
    evidenceRevision: wide(),
  },
  (table) => [
    uniqueIndex("rollouts_running").on(table.deploymentId, table.againstId).where(sql`state = 'running'`),
    index().on(table.deploymentId),
    index().on(table.versionId),
  ],
);
