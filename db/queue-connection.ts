import type { Database } from "./connection";
import { postgresClient } from "./postgres-client";

export type QueueConnection = Pick<Database, "executeSql" | "close">;

/** The queue sends JSON both as text and as objects. */
const asJson = (oid: number) => ({
  to: oid,
  from: [oid],
  serialize: (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value)),
  parse: (text: string) => JSON.parse(text),
});

/** The queue's own driver reads `sslmode` differently from PostgreSQL's tools, so it is lent this one. */
export function openQueueConnection(url: string): QueueConnection {
  const client = postgresClient(url, "jobs", {
    max: 2,
    types: { json: asJson(114), jsonb: asJson(3802) },
    transform: { undefined: null },
  });
  return {
    async executeSql(text, values = []) {
      if (!/^\s*begin;/i.test(text)) return { rows: await client.unsafe(text, values as never[]) };
      const own = await client.reserve();
      try {
        await own.unsafe(text);
        return { rows: [] };
      } catch (error) {
        await own.unsafe("rollback").catch(() => {});
        throw error;
      } finally {
        own.release();
      }
    },
    close: () => client.end({ timeout: 5 }),
  };
}
