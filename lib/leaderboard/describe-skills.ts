import { and, eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { skillDeltas } from "@/db/schema/trials";
import { arrayOf } from "@/db/unnest";
import { STAYS_BLOCKED } from "@/lib/catalog/waiting";
import { today } from "@/lib/common/days";
import { nameOf } from "@/lib/common/skill-id";
import { passesHardGate, toQuality, weightedSum } from "@/lib/core/quality/quality";
import { defaultBlend } from "@/lib/core/score/blend";
import { figuresOf, scoreInterval } from "@/lib/core/score/score";
import { RATINGS_JSON } from "@/lib/quality/ratings/columns";
import type { Scores } from "@/lib/runs/score-board";
import { type Usage, usageOf } from "@/lib/runs/usage";
import type { Skill, View } from "./schemas";

/** Use and the three kinds of evidence for these rows, in the order given. */
export async function describeSkills(
  db: Db,
  ids: number[],
  board: Scores,
  { asOf = today(), ...filter }: View = {},
  relevance?: Map<number, number>,
): Promise<Skill[]> {
  const found = await db
    .select({
      id: skills.id,
      slug: skills.slug,
      description: skillVersions.description,
      ratings: RATINGS_JSON,
      staysBlocked: STAYS_BLOCKED,
      review: sql<Skill["review"]>`case when ${skillVersions.blocked} then 'blocked'
        when ${skillVersions.approvedAt} is null and (${skillVersions.awaitingCurator} or ${skills.provenance} = 'agent' and ${skillVersions.id} is not null) then 'waiting' end`,
      delta: skillDeltas.delta,
      low: skillDeltas.low,
      high: skillDeltas.high,
      deltaVerdict: skillDeltas.verdict,
      deltaTasks: sql<number>`coalesce(${skillDeltas.tasks}, 0)`,
      deltaJoint: sql<boolean>`coalesce(${skillDeltas.joint}, false)`,
    })
    .from(sql`unnest(${arrayOf("int", ids)}) with ordinality wanted(id, place)`)
    .innerJoin(skills, eq(skills.id, sql`wanted.id`))
    .leftJoin(skillVersions, eq(skillVersions.id, skills.latestVersionId))
    .leftJoin(skillDeltas, and(eq(skillDeltas.skillId, skills.id), eq(skillDeltas.model, filter.model ?? "")))
    .orderBy(sql`place`);
  const usage = await usageOf(db, ids, asOf, filter);
  const figuresOfUse = (id: number): Pick<Skill, "uses" | "machines" | "lastUsedAt"> => {
    const { unknown, ...rest } = usage.get(id) as Usage;
    return { uses: board.totals(id).runs + unknown, ...rest };
  };
  return found.map(({ id, slug, description, ratings, staysBlocked, low, high, ...delta }) => ({
    id: slug,
    name: nameOf(slug),
    description,
    ...figuresOf(board.totals(id), board.p90),
    interval: scoreInterval(board.totals(id), board.p90),
    ...figuresOfUse(id),
    quality: ratings && toQuality(ratings),
    blocked: staysBlocked || (ratings !== null && !passesHardGate(ratings)),
    ...delta,
    deltaInterval: delta.delta === null || low === null || high === null ? null : [low, high],
    blend: defaultBlend(ratings && weightedSum(ratings), board.blended(id)),
    relevance: relevance?.get(id),
  }));
}
