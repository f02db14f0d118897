import { index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "../columns";
import { keys } from "./accounts";
import { deployments } from "./gate";

export interface InstalledSkill {
  name: string;
  digest: string;
  origin: "user" | "project" | "plugin";
  /** The machine keeps it from the model. */
  off: boolean;
}

/** Lists of installed skills, each stored once however many machines have just that list. */
export const inventories = pgTable("inventories", {
  digest: text().primaryKey(),
  skills: jsonb().$type<InstalledSkill[]>().notNull(),
});

/** One agent on one computer, under the random id that `connect` made for it. */
export const machines = pgTable(
  "machines",
  {
    id: text().primaryKey(),
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    agent: text().notNull(),
    /** The deployment whose policy it follows, if any. */
    deploymentId: integer().references(() => deployments.id, { onDelete: "set null" }),
    /** What it last said that it has: the skills that sync installed, and the others. Null until it has said. */
    synced: text().references(() => inventories.digest),
    own: text().references(() => inventories.digest),
    connectedAt: instant().notNull().defaultNow(),
    lastSeenAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.keyId)],
);
