import type { AnyPgColumn } from "drizzle-orm/pg-core";
import { boolean, index, integer, pgTable, primaryKey, serial, text } from "drizzle-orm/pg-core";
import type { Provenance } from "@/lib/core/quality/quality";
import { instant, wide } from "../columns";
import { keys } from "./accounts";

export const skills = pgTable(
  "skills",
  {
    id: serial().primaryKey(),
    /** `owner/name` as written: the id that users see. */
    slug: text().notNull(),
    /** The slug, case-folded. */
    key: text().notNull().unique(),
    /** The name alone, case-folded. */
    nameKey: text().notNull(),
    /** False while only untrusted keys have spoken of it. */
    listed: boolean().notNull().default(false),
    /** Null for a skill known only from logs. Its foreign key is in the migration alone, as the two tables name each other. */
    latestVersionId: integer(),
    provenance: text().$type<Provenance>().notNull().default("community"),
    retiredAt: instant(),
    /** No import brings it back, as one would after a sync retired it. */
    retiredByCurator: boolean().notNull().default(false),
    /** A merged skill stays as a pointer, so that its id still resolves. */
    mergedInto: integer().references((): AnyPgColumn => skills.id),
    /** It was merged into a skill with versions of its own, which an import under this id must not replace. */
    superseded: boolean().notNull().default(false),
    /** Where a remap took the last of its evidence. Its address leads there for as long as it has none. */
    remappedTo: integer().references((): AnyPgColumn => skills.id),
    /** The `skills` revision at which it, one of its versions or its delta last changed. */
    revision: wide().notNull().default(0),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.nameKey), index().on(table.revision)],
);

/** Other names for a skill, case-folded: `plugin:name`, a bare name, or an id from before a rename. */
export const skillAliases = pgTable(
  "skill_aliases",
  {
    alias: text().notNull(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
  },
  (table) => [primaryKey({ columns: [table.alias, table.skillId] }), index().on(table.skillId)],
);

/** What a bare name means in one key's logs. */
export const loggedNames = pgTable(
  "logged_names",
  {
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    name: text().notNull(),
    skillId: integer()
      .notNull()
      .references(() => skills.id),
  },
  (table) => [primaryKey({ columns: [table.keyId, table.name] })],
);
