import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "../columns";
import { keys } from "./accounts";

/** One agent on one computer, under the random id that `connect` made for it. */
export const machines = pgTable(
  "machines",
  {
    id: text().primaryKey(),
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    agent: text().notNull(),
    connectedAt: instant().notNull().defaultNow(),
    lastSeenAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.keyId)],
);
