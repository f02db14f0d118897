import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { offThread } from "@/lib/common/off-thread";
import { type DeltaGroup, GROUPINGS, type Grouping, groupDeltas } from "@/lib/core/delta/groups";
import { type LeftOut, leftOutOf } from "@/lib/core/delta/pairs";
import { requireSkill } from "@/lib/skills/find-skill";
import { keptFigures } from "./kept-figures";
import { pairsOf } from "./load-trials";
import { type CellFilter, type Rollups, unroll } from "./rollup-cells";
import { currentRollups } from "./rollups";

export const deltasQuerySchema = z.object({
  skill: z.string().optional(),
  model: z.string().optional(),
  version: z.string().optional(),
  groupBy: z.enum(GROUPINGS, `must be one of ${GROUPINGS.join(", ")}`).default("model"),
});

export type Deltas = { groups: DeltaGroup[]; leftOut: LeftOut };

type DeltasQuery = z.output<typeof deltasQuerySchema>;

export const computeDeltas = offThread(
  { name: "deltas", seconds: 120 },
  ({ rollups, filter, groupBy }: { rollups: Rollups; filter: CellFilter; groupBy: Grouping }): Deltas => {
    const { trials, setAside } = unroll(rollups, filter);
    const pairs = pairsOf(trials, rollups.labels);
    const slug = filter.skillId === undefined ? undefined : rollups.labels.get(filter.skillId)?.slug;
    const groups = groupDeltas(pairs, groupBy).filter((group) => !slug || (group.skill ?? slug) === slug);
    return { groups, leftOut: { ...leftOutOf(trials, pairs), ...setAside } };
  },
);

export async function listDeltas(
  db: Db,
  actor: Actor,
  { skill, model, version, groupBy }: DeltasQuery,
): Promise<Deltas> {
  permit(actor, "read");
  const filter = { skillId: skill === undefined ? undefined : (await requireSkill(db, skill)).id, model, version };
  return keptFigures(db, `deltas ${JSON.stringify([groupBy, filter])}`, async () =>
    computeDeltas({ rollups: await currentRollups(db), filter, groupBy }),
  );
}
