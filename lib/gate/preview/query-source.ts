import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { arrayOf, chunks } from "@/db/unnest";
import { type PastQuery, queryDigest } from "../query-log/record-calls";

export const TEXTS_PER_READ = 1000;

type QueryText = PastQuery & { digest: string; count: number };

/** Distinct queries with their counts. Their text is read only for those that need searching or showing. */
export interface QuerySource {
  /** Where they are a deployment's past queries. */
  deploymentId?: number;
  counts: [digest: string, count: number][];
  texts(digests: string[]): Promise<QueryText[]>;
}

export async function pastQueriesOf(db: Db, deploymentId: number): Promise<QuerySource> {
  // One string, since a hundred thousand rows take the drivers several times as long.
  const { counts } = await oneRow<{ counts: string | null }>(
    db,
    sql`select string_agg('["' || digest || '",' || calls || ']', ',') as counts from past_queries where deployment_id = ${deploymentId}`,
  );
  return {
    deploymentId,
    counts: JSON.parse(`[${counts ?? ""}]`),
    texts: (digests) =>
      rows(
        db,
        sql`select past.* from unnest(${arrayOf("text", digests)}) wanted, lateral (
              select digest, query, candidates, calls as count from past_queries
              where deployment_id = ${deploymentId} and digest = wanted limit 1) past`,
      ),
  };
}

/** The texts in groups. Each is read while the caller works on the one before it. */
export async function* readAhead(texts: QuerySource["texts"], digests: string[]): AsyncGenerator<QueryText[]> {
  let earlier: Promise<QueryText[]> | undefined;
  for (const some of chunks(digests, TEXTS_PER_READ)) {
    const ready = await earlier;
    earlier = texts(some);
    // Its failure is met at the next wait, unless the caller has stopped by then.
    earlier.catch(() => {});
    if (ready) yield ready;
  }
  if (earlier) yield await earlier;
}

export function batteryQueries(queries: string[]): QuerySource {
  const distinct = new Map<string, QueryText>();
  for (const query of queries) {
    const digest = queryDigest({ query, candidates: null });
    distinct.set(digest, { digest, query, candidates: null, count: (distinct.get(digest)?.count ?? 0) + 1 });
  }
  return {
    counts: [...distinct.values()].map(({ digest, count }) => [digest, count]),
    texts: async (digests) => digests.flatMap((digest) => distinct.get(digest) ?? []),
  };
}
