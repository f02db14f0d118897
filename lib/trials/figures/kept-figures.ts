import { type Db, memoryOf } from "@/db/connection";
import { readRevision } from "@/db/revisions";

export const PRICES_TOPIC = "prices";

/** Figures over every trial are kept until a skill (its trials, trust or domain included) or a price changes. */
export async function keptFigures<Figures>(db: Db, name: string, compute: () => Promise<Figures>): Promise<Figures> {
  const stamp = `${await readRevision(db, "skills")}.${await readRevision(db, PRICES_TOPIC)}`;
  const kept = memoryOf<{ stamp?: string; figures?: Promise<Figures> }>(db, `evaluations.${name}`, () => ({}));
  if (kept.figures && kept.stamp === stamp) return kept.figures;
  kept.stamp = stamp;
  kept.figures = compute().catch((error: unknown) => {
    kept.stamp = undefined;
    throw error;
  });
  return kept.figures;
}
