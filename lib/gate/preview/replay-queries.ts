import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { arrayOf, chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { type ListPage, type ListQuery, pageOf } from "@/lib/common/list";
import { byCount, type CountedQuery } from "../gaps/cluster-by-topic";
import { type PastQuery, queryDigest } from "../query-log/record-calls";
import { matchesOfCall } from "../retrieval/call-matches";
import { matchCacheOf, recall, remember } from "../retrieval/match-cache";
import type { Snapshot } from "../snapshot/snapshot";
import { type Comparison, replay } from "./comparison";

export const TEXTS_PER_READ = 1000;

/** Distinct queries with their counts. Their text is read only for those that need searching or showing. */
export interface QuerySource {
  counts: [digest: string, count: number][];
  texts(digests: string[]): Promise<(PastQuery & { digest: string; count: number })[]>;
}

export async function pastQueriesOf(db: Db, deploymentId: number): Promise<QuerySource> {
  // One string, since a hundred thousand rows take the drivers several times as long.
  const { counts } = await oneRow<{ counts: string | null }>(
    db,
    sql`select string_agg('["' || digest || '",' || calls || ']', ',') as counts from past_queries where deployment_id = ${deploymentId}`,
  );
  return {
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

export function batteryQueries(queries: string[]): QuerySource {
  const distinct = new Map<string, PastQuery & { digest: string; count: number }>();
  for (const query of queries) {
    const digest = queryDigest({ query, candidates: null });
    distinct.set(digest, { digest, query, candidates: null, count: (distinct.get(digest)?.count ?? 0) + 1 });
  }
  return {
    counts: [...distinct.values()].map(({ digest, count }) => [digest, count]),
    texts: async (digests) => digests.flatMap((digest) => distinct.get(digest) ?? []),
  };
}

/** Counts every query into the comparison, and gives those that are lost. Past `deadline` the rest are left pending. */
export async function replayQueries(
  snapshot: Snapshot,
  comparison: Comparison,
  source: QuerySource,
  deadline = Number.POSITIVE_INFINITY,
): Promise<{ lost: [digest: string, count: number][]; pending: number }> {
  const cache = matchCacheOf(snapshot.index);
  const lost: QuerySource["counts"] = [];
  const unsearched: string[] = [];
  for (const [digest, count] of source.counts) {
    const keys = recall(cache, digest);
    if (!keys) unsearched.push(digest);
    else if (replay(comparison, keys, count)) lost.push([digest, count]);
  }
  let pending = unsearched.length;
  // With the cache full, asking again would get no further, so the deadline no longer applies.
  let resumable = true;
  for (const digests of chunks(unsearched, TEXTS_PER_READ)) {
    for (const past of await source.texts(digests)) {
      const keys = matchesOfCall(snapshot, past).map(({ skill }) => skill.key);
      resumable = remember(cache, past.digest, keys) && resumable;
      if (replay(comparison, keys, past.count)) lost.push([past.digest, past.count]);
      pending--;
      if (resumable && performance.now() > deadline) return { lost, pending };
      await giveWay();
    }
  }
  return { lost, pending: 0 };
}

async function withTexts(
  source: QuerySource,
  counts: QuerySource["counts"],
): Promise<(CountedQuery & { digest: string })[]> {
  const found = [];
  for (const some of chunks(counts, TEXTS_PER_READ))
    found.push(...(await source.texts(some.map(([digest]) => digest))));
  return found;
}

/** The commonest first: one page of them or, with no `query`, all, with each text once. */
export async function lostQueries(
  source: QuerySource,
  lost: QuerySource["counts"],
  query?: ListQuery,
): Promise<ListPage<CountedQuery>> {
  if (!query) {
    const counts = new Map<string, number>();
    for (const { query, count } of await withTexts(source, lost)) counts.set(query, (counts.get(query) ?? 0) + count);
    return { total: counts.size, rows: [...counts].map(([query, count]) => ({ query, count })).sort(byCount) };
  }
  // By digest within a count, so that a page can be cut before any text is read.
  const sorted = lost.toSorted((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const read = query.q ? sorted : pageOf(sorted, query, String).rows;
  const texts = new Map((await withTexts(source, read)).map(({ digest, query }) => [digest, query]));
  const named = read.map(([digest, count]) => ({ query: texts.get(digest) ?? "", count }));
  return query.q ? pageOf(named, query, (row) => row.query) : { total: lost.length, rows: named };
}
