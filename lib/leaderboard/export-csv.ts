import type { Db } from "@/db/connection";
import { chunks } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { type Cell, csvStream } from "@/lib/decoding/write-csv";
import { describeSkills } from "./describe-skills";
import { rank } from "./rank";
import type { RankingQuery, Skill } from "./schemas";

const RESULTS = [
  "id",
  "executionScore",
  "executionSampleSize",
  "provisional",
  "successRate",
  "avgRating",
  "ratingCount",
  "avgTokens",
] as const;
const QUALITY = ["composite", ...DIMENSIONS] as const;
const REST = ["delta", "deltaVerdict", "deltaTasks", "description"] as const;
/** These, the filters and use come last, so that a script that counts columns keeps working. */
const STANDING = ["rank", "overall", "relevance", "blocked", "review"];
const FILTERS = ["sort", "q", "model", "source", "version", "minRuns", "blocked"] as const;
const USE = ["uses", "machines", "lastUsedAt"] as const;

function cellsOf(skill: Skill): Cell[] {
  return [
    ...RESULTS.map((name) => skill[name]),
    skill.interval?.[0],
    skill.interval?.[1],
    ...QUALITY.map((name) => skill.quality?.[name]),
    ...REST.map((name) => skill[name]),
  ];
}

/** Every row of a view, not one page of it. */
export async function exportLeaderboard(
  db: Db,
  actor: Actor,
  query: RankingQuery,
): Promise<ReadableStream<Uint8Array>> {
  permit(actor, "read");
  const { ids, board, day, relevance } = await rank(db, query);
  async function* batches(): AsyncGenerator<Cell[][]> {
    yield [
      [
        ...RESULTS,
        "scoreLow",
        "scoreHigh",
        ...QUALITY,
        ...REST,
        "asOf",
        "globalP90",
        ...STANDING,
        ...FILTERS.map((name) => `filter.${name}`),
        ...USE,
      ],
    ];
    let place = 0;
    for (const chunk of chunks([...ids], 1000)) {
      yield (await describeSkills(db, chunk, board, { ...query, asOf: day }, relevance)).map((skill) => [
        ...cellsOf(skill),
        formatDay(day),
        board.p90,
        ++place,
        skill.blend * (skill.relevance ?? 1),
        skill.relevance,
        skill.blocked,
        skill.review,
        ...FILTERS.map((name) => query[name]),
        ...USE.map((name) => skill[name]),
      ]);
      await giveWay();
    }
  }
  return csvStream(batches());
}
