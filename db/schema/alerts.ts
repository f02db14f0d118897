import { sql } from "drizzle-orm";
import { index, integer, jsonb, pgTable, primaryKey, serial, text, uniqueIndex } from "drizzle-orm/pg-core";
import { instant } from "../columns";
import { keys } from "./accounts";
import { skills } from "./skills";

export const ALERT_KINDS = [
  "regression",
  "rating_fall",
  "token_rise",
  "use_fall",
  "blocked_in_use",
  "new_gap",
  "awaiting_review",
  "silent_reporter",
  "rollout",
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export const alerts = pgTable(
  "alerts",
  {
    id: serial().primaryKey(),
    kind: text().$type<AlertKind>().notNull(),
    /** What it is about, within its kind. One alert of a kind and subject is open at a time. */
    subject: text().notNull(),
    skillId: integer().references(() => skills.id),
    summary: text().notNull(),
    /** The page that has its evidence. */
    path: text().notNull(),
    /** When the change that it reports began. */
    since: instant(),
    /** What its watcher needs to know to close it. */
    details: jsonb(),
    openedAt: instant().notNull().defaultNow(),
    /** For news that nothing else ends. */
    closesAt: instant(),
    closedAt: instant(),
    closedBecause: text(),
  },
  (table) => [
    uniqueIndex("alerts_open").on(table.kind, table.subject).where(sql`closed_at is null`),
    index().on(table.skillId),
  ],
);

export const webhooks = pgTable("webhooks", {
  id: serial().primaryKey(),
  url: text().notNull(),
  format: text().$type<"json" | "slack">().notNull(),
  /** Kept as it is, since every message is signed with it. */
  secret: text().notNull(),
  /** Where its maker reached this instance, for the links in messages. */
  origin: text().notNull(),
  createdAt: instant().notNull().defaultNow(),
});

/** Messages, written in the transaction of the alert that they tell of, and what became of each. */
export const webhookDeliveries = pgTable(
  "webhook_deliveries",
  {
    id: serial().primaryKey(),
    webhookId: integer()
      .notNull()
      .references(() => webhooks.id, { onDelete: "cascade" }),
    /** The same on every attempt, so that a receiver can drop repeats. */
    messageId: text().notNull(),
    event: text().notNull(),
    summary: text().notNull(),
    body: text().notNull(),
    attempts: integer().notNull().default(0),
    /** Null once it has been delivered or given up. */
    nextAt: instant(),
    /** What the last attempt met. */
    outcome: text(),
    createdAt: instant().notNull().defaultNow(),
    deliveredAt: instant(),
  },
  (table) => [index().on(table.webhookId), index().on(table.nextAt).where(sql`next_at is not null`)],
);

/** The days on which a key sent runs of that same day. They tell a live reporter from an import of old logs. */
export const reportingDays = pgTable(
  "reporting_days",
  {
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    day: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.keyId, table.day] })],
);

/** Lines put away on the Today page. An author's dismissal hides nothing from curators. */
export const dismissals = pgTable(
  "dismissals",
  {
    audience: text().$type<"curators" | "authors">().notNull(),
    line: text().notNull(),
    skillId: integer().references(() => skills.id),
    title: text().notNull(),
    reason: text().notNull(),
    by: text().notNull(),
    at: instant().notNull().defaultNow(),
    /** Null where the line never returns. */
    until: instant(),
  },
  (table) => [primaryKey({ columns: [table.audience, table.line] })],
);
