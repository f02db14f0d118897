export const PAGE_SIZES = [25, 100, 1000] as const;

/** What a table asks of a long list. Without a `limit` it asks for every match, to export them. */
export interface ListQuery {
  q: string;
  offset: number;
  limit?: number;
}

export const FIRST_PAGE = { q: "", offset: 0, limit: PAGE_SIZES[0] };

export interface ListPage<Row> {
  rows: Row[];
  /** How many match, on every page. */
  total: number;
}

/** A row matches when it holds every word of the search, in any case. */
export function matcherOf(q: string): (text: string) => boolean {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

export function pageOf<Row>(all: Row[], { q, offset, limit }: ListQuery, textOf: (row: Row) => string): ListPage<Row> {
  const matches = matcherOf(q);
  const found = q.trim() ? all.filter((row) => matches(textOf(row))) : all;
  return { total: found.length, rows: found.slice(offset, limit && offset + limit) };
}
