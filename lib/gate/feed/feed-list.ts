import { z } from "zod";
import type { Db } from "@/db/connection";
import { FIRST_PAGE, type ListPage, type ListQuery, pageOf } from "@/lib/common/list";
import { parse, tableQuerySchema } from "@/lib/common/parse";
import type { FeedContents, FeedEntry } from "./feed-contents";
import { type Packaged, packaged } from "./packaged";

const listSchema = z.enum(["listed", "awaiting", "clashes"]);

export interface FeedListRequest {
  name: string;
  list: z.infer<typeof listSchema>;
  query: ListQuery;
}

/** A clash also names the skill that has the install name. */
export type FeedRow = Packaged & { winner?: string };

export async function feedList(
  db: Db,
  contents: FeedContents,
  list: FeedListRequest["list"],
  query: ListQuery = FIRST_PAGE,
): Promise<ListPage<FeedRow>> {
  const all: (FeedEntry & { winner?: string })[] = contents[parse(listSchema, list)];
  const { total, rows } = pageOf(all, parse(tableQuerySchema, query), (row) =>
    [row.id, row.name, row.winner].join(" "),
  );
  return { total, rows: await packaged(db, rows) };
}
