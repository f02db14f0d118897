import { z } from "zod";
import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { type ListPage, type ListQuery, pageOf } from "@/lib/common/list";
import { type Input, parse, tableQuerySchema } from "@/lib/common/parse";
import type { CountedQuery } from "../gaps/cluster-by-topic";
import { type AnswerChange, answerChanges } from "./answer-changes";
import { heldBack } from "./held-back";
import { type Lopsided, lopsided, type Mover, movers } from "./preview-details";
import { type previewSchema, proposalOf } from "./preview-policy";
import { lostQueries, replayQueries } from "./replay-queries";
import { type ServedChange, servedChanges } from "./served-changes";

/** The tuner's lists, each with its kind of row. */
export interface ListRows extends Record<"leaving" | "entering" | "held" | "pending", Mover> {
  lost: CountedQuery;
  answers: AnswerChange;
  versionChanges: ServedChange;
  feedChanges: ServedChange;
  lopsided: Lopsided;
}

export type ListName = keyof ListRows;

const listSchema = z.enum([
  ...["leaving", "entering", "held", "pending"],
  ...["lost", "answers", "versionChanges", "feedChanges", "lopsided"],
] as ListName[]);

export interface ListRequest {
  name: string;
  change: Input<typeof previewSchema>;
  list: ListName;
  query: ListQuery;
}

/** Any page of a list whose first page the preview gave. */
export async function previewList(db: Db, actor: Actor, request: ListRequest): Promise<ListPage<ListRows[ListName]>> {
  const [list, query] = [parse(listSchema, request.list), parse(tableQuerySchema, request.query)];
  if (list === "held" || list === "pending") return (await heldBack(db, actor, request.name, query))[list];
  const { live, proposed, snapshot, source, comparison } = await proposalOf(db, actor, request.name, request.change);
  switch (list) {
    case "leaving":
    case "entering":
      return movers(db, live, comparison, list, query);
    case "lost":
      return lostQueries(source, (await replayQueries(db, snapshot, comparison, source)).lost, query);
    case "answers": {
      const { changes } = await answerChanges(snapshot, live, proposed, source);
      return pageOf(changes, query, (change) => [change.query, ...change.from, ...change.to].join(" "));
    }
    case "versionChanges":
    case "feedChanges": {
      const served = await servedChanges(db, snapshot, live, proposed, query);
      return { rows: served[list], total: served.matching[list] };
    }
    case "lopsided":
      return pageOf(lopsided(snapshot, comparison), query, ({ id, dimension }) => `${id} ${dimension}`);
  }
}
