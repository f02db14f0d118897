import type { Db } from "@/db/connection";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Input } from "@/lib/common/parse";
import { servedVersion } from "@/lib/core/gate/gate";
import { byRelevance } from "@/lib/core/gate/rank";
import { type SkillStanding, standingOf } from "../snapshot/skill-standing";
import type { retrieveSchema } from "./retrieve";
import { answerCall, type Retrieval } from "./retrieve";

export interface Trial extends Retrieval {
  /** For curators: the relevant skills that the agent does not get, held back or outranked. */
  others: (SkillStanding & { relevance: number })[] | null;
}

const MOST_OTHERS = 25;

/** A retrieval for the playground. It is never recorded. */
export async function tryTask(db: Db, actor: Actor, input: Input<typeof retrieveSchema>): Promise<Trial> {
  const { reply, gate, matches } = await answerCall(db, actor, input, false);
  if (!can(actor, "curate")) return { ...reply, others: null };
  const others = matches
    .filter(({ skill }) => !reply.skills.some(({ id }) => id === skill.id))
    .sort(byRelevance)
    .slice(0, MOST_OTHERS)
    .map(({ skill, relevance }) => ({ ...standingOf(gate, skill, servedVersion(gate, skill)), relevance }));
  return { ...reply, others };
}
