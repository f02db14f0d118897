import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "./connection";
import { together } from "./together";
import { arrayOf } from "./unnest";

/** Raised by whatever changes what names mean or whom keys count for. */
export const ATTRIBUTION_TOPIC = "attribution";

/**
 * Raises a topic's counter and returns it. The row stays locked until the transaction ends, so revisions commit in
 * order, and a process that has read revision n catches up by reading the rows stamped above n.
 */
export async function bumpRevision(tx: Db, topic: string): Promise<number> {
  const bumped = await oneRow<{ value: number }>(
    tx,
    sql`insert into revisions (topic, value) values (${topic}, 1)
        on conflict (topic) do update set value = revisions.value + 1 returning value`,
  );
  return bumped.value;
}

/** For a statement that must know which revision its rows belong to. */
export function revisionOf(topic: string): SQL<number> {
  return sql`coalesce((select value from revisions where topic = ${topic}), 0)`.mapWith(Number);
}

/** `readRevision` outside a transaction, in one statement for all topics and callers. */
export const currentRevision = together(
  "revisions",
  async (db, topics: string[]) => {
    const query = sql`select topic, value from revisions where topic = any(${arrayOf("text", [...new Set(topics)])})`;
    const found = await rows<{ topic: string; value: number }>(db, query);
    return topics.map((wanted) => found.find(({ topic }) => topic === wanted)?.value ?? 0);
  },
  { eager: true },
);

export async function readRevision(db: Db, topic: string): Promise<number> {
  return (await oneRow<{ value: number }>(db, sql`select ${revisionOf(topic)} as value`)).value;
}
