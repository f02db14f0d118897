import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { offThread } from "@/lib/common/off-thread";
import { figuresByJudge, type PooledFigures } from "@/lib/core/delta/delta";
import { compareGains, type GainComparison } from "@/lib/core/delta/gains";
import { type DeltaGroup, groupDeltas } from "@/lib/core/delta/groups";
import { compareModels, type ModelComparison } from "@/lib/core/delta/models";
import { type LeftOut, leftOutOf } from "@/lib/core/delta/pairs";
import { groupsOf } from "@/lib/core/delta/trial";
import { keptFigures } from "./kept-figures";
import { pairsOf } from "./load-trials";
import { type Rollups, unroll } from "./rollup-cells";
import { currentRollups } from "./rollups";

export type DomainUplift = PooledFigures & { domain: string | null };
export type ModelReport = {
  models: DeltaGroup[];
  comparisons: ModelComparison[];
  gains: GainComparison[];
  domains: DomainUplift[];
  leftOut: LeftOut;
};

export const computeReport = offThread({ name: "models", seconds: 120 }, (rollups: Rollups): ModelReport => {
  const { trials, setAside } = unroll(rollups);
  const pairs = pairsOf(trials, rollups.labels);
  const domains = groupsOf(pairs, (pair) => pair.domain).flatMap((group) =>
    figuresByJudge(group).map((figures) => ({ ...figures, domain: group[0].domain })),
  );
  return {
    models: groupDeltas(pairs, "model").sort((a, b) => b.withSkill - a.withSkill),
    comparisons: compareModels(trials),
    gains: compareGains(pairs),
    domains: domains.sort((a, b) => b.delta - a.delta),
    leftOut: { ...leftOutOf(trials, pairs), ...setAside },
  };
});

export async function modelReport(db: Db, actor: Actor): Promise<ModelReport> {
  permit(actor, "read");
  return keptFigures(db, "models", async () => computeReport(await currentRollups(db)));
}
