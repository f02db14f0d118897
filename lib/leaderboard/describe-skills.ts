import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { passesHardGate, type Ratings, toQuality, weightedSum } from "@/lib/core/quality/quality";
import { defaultBlend } from "@/lib/core/score/blend";
import { figuresOf, scoreInterval } from "@/lib/core/score/score";
import type { Scores } from "@/lib/runs/score-board";
import { RATINGS_JSON } from "./ratings-sql";
import type { Skill } from "./schemas";

interface Row extends Pick<Skill, "description" | "delta" | "deltaVerdict" | "deltaTasks" | "deltaJoint"> {
  id: number;
  slug: string;
  ratings: Ratings | null;
  low: number | null;
  high: number | null;
}

/** The three kinds of evidence for these rows, in the order given. */
export async function describeSkills(
  db: Db,
  ids: number[],
  board: Scores,
  model = "",
  relevance?: Map<number, number>,
): Promise<Skill[]> {
  const found = await rows<Row>(
    db,
    sql`select skills.id, slug, description, ${RATINGS_JSON} as ratings, delta, low, high, verdict as "deltaVerdict",
          coalesce(tasks, 0) as "deltaTasks", coalesce(joint, false) as "deltaJoint"
        from unnest(${arrayOf("int", ids)}) with ordinality wanted(id, place) join skills on skills.id = wanted.id
        left join skill_versions on skill_versions.id = latest_version_id
        left join skill_deltas on skill_deltas.skill_id = skills.id and model = ${model} order by place`,
  );
  return found.map(({ id, slug, description, ratings, low, high, ...delta }) => ({
    id: slug,
    name: slug.slice(slug.indexOf("/") + 1),
    description,
    ...figuresOf(board.totals(id), board.p90),
    interval: scoreInterval(board.totals(id), board.p90),
    quality: ratings && toQuality(ratings),
    blocked: ratings !== null && !passesHardGate(ratings),
    ...delta,
    deltaInterval: delta.delta === null || low === null || high === null ? null : [low, high],
    blend: defaultBlend(ratings && weightedSum(ratings), board.blended(id)),
    relevance: relevance?.get(id),
  }));
}
