import type { Db } from "@/db/connection";
import { chunks } from "@/db/unnest";
import { type ListPage, type ListQuery, pageOf } from "@/lib/common/list";
import { byCount, type CountedQuery } from "../gaps/cluster-by-topic";
import type { Snapshot } from "../snapshot/snapshot";
import { type Comparison, replay } from "./comparison";
import { type QuerySource, TEXTS_PER_READ } from "./query-source";
import { searchQueries } from "./search-queries";

/** Counts every query into the comparison, and gives those that are lost. Past `deadline` the rest are left pending. */
export async function replayQueries(
  db: Db,
  snapshot: Snapshot,
  comparison: Comparison,
  source: QuerySource,
  deadline?: number,
): Promise<{ lost: QuerySource["counts"]; pending: number }> {
  const lost: QuerySource["counts"] = [];
  const visit = (digest: string, keys: Uint32Array, count: number): void => {
    if (replay(comparison, keys, count)) lost.push([digest, count]);
  };
  return { pending: await searchQueries(db, snapshot, source, visit, deadline), lost };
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
