import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Input, parse } from "@/lib/common/parse";
import { retrieve } from "@/lib/gate/retrieval/retrieve";
import { TOOLS, type ToolReply } from "./tools";

const DESCRIPTION_CHARS = 300;

function shortened(text: string): string {
  return text.length > DESCRIPTION_CHARS ? `${text.slice(0, DESCRIPTION_CHARS - 1).toWellFormed()}…` : text;
}

export async function findSkills(
  db: Db,
  actor: Actor,
  input: Input<typeof TOOLS.find_skills.input>,
  deployment?: string,
): Promise<ToolReply<"find_skills">> {
  permit(actor, "read");
  const { task } = parse(TOOLS.find_skills.input, input);
  const { outcome, skills } = await retrieve(db, actor, { task, deployment });
  return {
    outcome,
    skills: skills.map(({ id, description, relevance, quality }) => ({
      id,
      description: shortened(description),
      relevance: Number(relevance.toFixed(2)),
      quality,
    })),
    next: skills.length > 0 ? "Call use_skill if one fits." : "Go on without a skill.",
  };
}
