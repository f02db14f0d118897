import { boolean, index, integer, jsonb, pgTable, serial, text } from "drizzle-orm/pg-core";
import { instant, wide } from "../columns";

export type PersonRole = "author" | "curator" | "admin";
export type KeyRole = "reporter" | PersonRole;

/** Where a trusted key's evidence counts: everywhere, only in its `owners`, or everywhere but there. */
export type TrustScope = "all" | "own" | "others";

const stamps = () => ({ createdAt: instant().notNull().defaultNow(), updatedAt: instant().notNull().defaultNow() });

export const people = pgTable("people", {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
  role: text().$type<PersonRole>().notNull().default("author"),
  /** Granted namespaces, case-folded. */
  owners: text().array().notNull().default([]),
  disabled: boolean().notNull().default(false),
  ...stamps(),
});

const personId = () =>
  text()
    .notNull()
    .references(() => people.id, { onDelete: "cascade" });

export const sessions = pgTable(
  "sessions",
  {
    id: text().primaryKey(),
    userId: personId(),
    token: text().notNull().unique(),
    expiresAt: instant().notNull(),
    ipAddress: text(),
    userAgent: text(),
    ...stamps(),
  },
  (table) => [index().on(table.userId)],
);

/** A password or an identity provider's account. */
export const credentials = pgTable(
  "credentials",
  {
    id: text().primaryKey(),
    userId: personId(),
    accountId: text().notNull(),
    providerId: text().notNull(),
    accessToken: text(),
    refreshToken: text(),
    idToken: text(),
    accessTokenExpiresAt: instant(),
    refreshTokenExpiresAt: instant(),
    scope: text(),
    password: text(),
    ...stamps(),
  },
  (table) => [index().on(table.userId)],
);

export const verifications = pgTable("verifications", {
  id: text().primaryKey(),
  identifier: text().notNull(),
  value: text().notNull(),
  /** Who issued a reset link, as the audit trail names them. */
  createdBy: text(),
  expiresAt: instant().notNull(),
  ...stamps(),
});

export const invitations = pgTable("invitations", {
  id: serial().primaryKey(),
  tokenHash: text().notNull().unique(),
  /** If set, only this address can accept it. */
  email: text(),
  role: text().$type<PersonRole>().notNull(),
  owners: text().array().notNull().default([]),
  createdBy: text().notNull(),
  expiresAt: instant().notNull(),
});

export const keys = pgTable("keys", {
  id: serial().primaryKey(),
  name: text().notNull(),
  /** SHA-256 of the secret. A standing key, which stands for a person's uploads, has none. */
  hash: text().unique(),
  /** Of further secrets, each made for a data folder that lacked the first, as after a restore. */
  spareHashes: text().array().notNull().default([]),
  /** The secret's first characters, to tell keys apart. */
  hint: text(),
  role: text().$type<KeyRole>().notNull(),
  trusted: boolean().notNull(),
  scope: text().$type<TrustScope>().notNull().default("all"),
  /** The one namespace that the key was made for, if any. */
  owner: text(),
  /** The namespaces that `scope` speaks of, case-folded; they follow the person's grants. */
  owners: text().array().notNull().default([]),
  deployment: text(),
  personId: text().references(() => people.id),
  /** The person who was given its secret, in person or through a key of their making. */
  makerId: text().references(() => people.id),
  createdBy: text().notNull(),
  createdAt: instant().notNull().defaultNow(),
  revokedAt: instant(),
});

/** Apart from `keys`, and with no foreign key, so that counting a request never waits for a change of trust. */
export const keyUsage = pgTable("key_usage", {
  keyId: integer().primaryKey(),
  requests: wide().notNull(),
  lastUsedAt: instant().notNull(),
});

export const auditEntries = pgTable(
  "audit_entries",
  {
    id: serial().primaryKey(),
    at: instant().notNull().defaultNow(),
    actor: text().notNull(),
    /** `family.verb`, such as `key.revoke`. */
    action: text().notNull(),
    subject: text().notNull(),
    before: jsonb(),
    after: jsonb(),
    reason: text(),
  },
  (table) => [index().on(table.subject), index().on(table.action)],
);

/** Counters shared by web processes, in the layout that rate-limiter-flexible reads. */
export const rateLimits = pgTable("rate_limits", {
  key: text().primaryKey(),
  points: integer().notNull().default(0),
  expire: wide(),
});
