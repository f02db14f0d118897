import type { Db } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";

export const PRICES_TOPIC = "prices";

const figures = revisionCache<unknown>("trial-figures", { topics: ["skills", PRICES_TOPIC], max: 16 });

/** Figures over every trial are kept until a skill (its trials, trust or domain included) or a price changes. */
export function keptFigures<Figures>(db: Db, name: string, compute: () => Promise<Figures>): Promise<Figures> {
  return figures(db, { key: name, load: compute }) as Promise<Figures>;
}
