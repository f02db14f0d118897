import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow } from "./connection";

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

export async function readRevision(db: Db, topic: string): Promise<number> {
  return (await oneRow<{ value: number }>(db, sql`select ${revisionOf(topic)} as value`)).value;
}
