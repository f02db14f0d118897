import { LRUCache } from "lru-cache";
import type { Db } from "@/db/connection";
import { type Day, today } from "@/lib/common/days";
import { singleton } from "@/lib/common/singleton";
import { defaultBlend } from "@/lib/core/score/blend";
import { scoreInterval } from "@/lib/core/score/score";
import { searchSkills } from "@/lib/gate/search-skills";
import { type ScoreBoard, scoreBoard } from "@/lib/runs/score-board";
import { unknownUses } from "@/lib/runs/usage";
import { type Directory, directory, type Entry } from "./directory";
import type { RankingQuery } from "./schemas";
import type { Sort } from "./sorts";

const ORDERS_KEPT = 12;

/** What an order reads beside the scores. */
interface Basis extends RankingQuery {
  /** Uses with no outcome, loaded only for the order that needs them. */
  unknown?: ReadonlyMap<number, number>;
}

/** Null goes last. */
const VALUES: Record<Sort, (entry: Entry, board: ScoreBoard, basis: Basis) => number | null | undefined> = {
  default: (entry, board) => defaultBlend(entry.sum, board.blended(entry.id)),
  results: (entry, board) => board.score(entry.id),
  confidence: (entry, board) => scoreInterval(board.totals(entry.id), board.p90)?.[0],
  quality: (entry) => entry.sum,
  delta: (entry, _, { model }) => entry.deltas?.get(model ?? ""),
  usage: (entry, board, { unknown }) => board.runs(entry.id) + (unknown?.get(entry.id) ?? 0),
};

interface Order {
  /** Row ids, best first. */
  ids: Int32Array;
  /** How many of them have a score. */
  scored: number;
  /** Hard-blocked skills that would otherwise be among them. */
  hiddenBlocked: number;
}

export interface Ranking extends Order {
  day: Day;
  board: ScoreBoard;
  relevance?: Map<number, number>;
}

function arrange(entries: Directory, board: ScoreBoard, query: Basis, relevance?: Map<number, number>): Order {
  const wanted = entries.filter(
    (entry) => board.runs(entry.id) >= query.minRuns && (!relevance || relevance.has(entry.id)),
  );
  const shown = query.blocked ? wanted : wanted.filter((entry) => !entry.blocked);
  const values = new Float64Array(shown.length);
  const runs = new Float64Array(shown.length);
  for (const [place, entry] of shown.entries()) {
    const weight = (query.sort === "default" && relevance?.get(entry.id)) || 1;
    values[place] = (VALUES[query.sort](entry, board, query) ?? -Number.MAX_VALUE) * weight;
    runs[place] = board.runs(entry.id);
  }
  // The entries come in id order, so their places break the last tie.
  const places = shown.map((_, place) => place);
  places.sort(
    (a, b) => (values[b] as number) - (values[a] as number) || (runs[b] as number) - (runs[a] as number) || a - b,
  );
  return {
    ids: Int32Array.from(places, (place) => (shown[place] as Entry).id),
    scored: runs.reduce((count, ofSkill) => count + Math.sign(ofSkill), 0),
    hiddenBlocked: wanted.length - shown.length,
  };
}

const orders = singleton(
  "leaderboard-orders",
  () => new WeakMap<ScoreBoard, { entries: Directory; byQuery: LRUCache<string, Order> }>(),
);

/** An order is worked out once for each state of the scores and skills; after that any page of it costs the same. */
function remembered(entries: Directory, board: ScoreBoard, query: Basis): Order {
  let known = orders.get(board);
  if (known?.entries !== entries) known = { entries, byQuery: new LRUCache({ max: ORDERS_KEPT }) };
  orders.set(board, known);
  const name = `${query.sort} ${query.minRuns} ${query.blocked}`;
  const order = known.byQuery.get(name) ?? arrange(entries, board, query);
  known.byQuery.set(name, order);
  return order;
}

export async function rank(db: Db, query: RankingQuery): Promise<Ranking> {
  const { asOf: day = today(), model, source, version } = query;
  const [entries, board] = await Promise.all([directory(db), scoreBoard(db, day, { model, source, version })]);
  const relevance = query.q ? await searchSkills(db, query.q) : undefined;
  const unknown = query.sort === "usage" ? await unknownUses(db, day, { model, source, version }) : undefined;
  const basis = { ...query, unknown };
  return {
    day,
    board,
    relevance,
    ...(relevance ? arrange(entries, board, basis, relevance) : remembered(entries, board, basis)),
  };
}
