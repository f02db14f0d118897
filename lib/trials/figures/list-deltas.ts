import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type DeltaGroup, GROUPINGS, groupDeltas } from "@/lib/core/delta/groups";
import { type LeftOut, leftOutOf } from "@/lib/core/delta/pairs";
import { requireSkill } from "@/lib/skills/find-skill";
import { keptFigures } from "./kept-figures";
import { loadTrials, pairsOf } from "./load-trials";

export const deltasQuerySchema = z.object({
  skill: z.string().optional(),
  model: z.string().optional(),
  version: z.string().optional(),
  groupBy: z.enum(GROUPINGS, `must be one of ${GROUPINGS.join(", ")}`).default("model"),
});

export type Deltas = { groups: DeltaGroup[]; leftOut: LeftOut };

type DeltasQuery = z.output<typeof deltasQuerySchema>;

async function computeDeltas(db: Db, query: DeltasQuery): Promise<Deltas> {
  const skill = query.skill === undefined ? undefined : await requireSkill(db, query.skill);
  const loaded = await loadTrials(db, { skillIds: skill && [skill.id], model: query.model, version: query.version });
  const pairs = pairsOf(loaded);
  const groups = groupDeltas(pairs, query.groupBy).filter(
    (group) => !skill || (group.skill ?? skill.slug) === skill.slug,
  );
  return { groups, leftOut: { ...leftOutOf(loaded.trials, pairs), ...loaded.setAside } };
}

export async function listDeltas(db: Db, actor: Actor, query: DeltasQuery): Promise<Deltas> {
  permit(actor, "read");
  const isNarrowed = (query.skill ?? query.model ?? query.version) !== undefined;
  return isNarrowed
    ? computeDeltas(db, query)
    : keptFigures(db, `deltas.${query.groupBy}`, () => computeDeltas(db, query));
}
