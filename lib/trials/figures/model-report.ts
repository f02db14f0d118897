import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { figuresByJudge, type PooledFigures } from "@/lib/core/delta/delta";
import { compareGains, type GainComparison } from "@/lib/core/delta/gains";
import { type DeltaGroup, groupDeltas } from "@/lib/core/delta/groups";
import { compareModels, type ModelComparison } from "@/lib/core/delta/models";
import { type LeftOut, leftOutOf } from "@/lib/core/delta/pairs";
import { groupsOf } from "@/lib/core/delta/trial";
import { keptFigures } from "./kept-figures";
import { loadTrials, pairsOf } from "./load-trials";

export type DomainUplift = PooledFigures & { domain: string | null };
export type ModelReport = {
  models: DeltaGroup[];
  comparisons: ModelComparison[];
  gains: GainComparison[];
  domains: DomainUplift[];
  leftOut: LeftOut;
};

async function computeReport(db: Db): Promise<ModelReport> {
  const loaded = await loadTrials(db);
  const pairs = pairsOf(loaded);
  const domains = groupsOf(pairs, (pair) => pair.domain).flatMap((group) =>
    figuresByJudge(group).map((figures) => ({ ...figures, domain: group[0].domain })),
  );
  return {
    models: groupDeltas(pairs, "model").sort((a, b) => b.withSkill - a.withSkill),
    comparisons: compareModels(loaded.trials),
    gains: compareGains(pairs),
    domains: domains.sort((a, b) => b.delta - a.delta),
    leftOut: { ...leftOutOf(loaded.trials, pairs), ...loaded.setAside },
  };
}

export async function modelReport(db: Db, actor: Actor): Promise<ModelReport> {
  permit(actor, "read");
  return keptFigures(db, "models", () => computeReport(db));
}
