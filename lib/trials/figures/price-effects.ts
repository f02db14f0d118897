import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { plural } from "@/lib/common/text";
import { isTrusted } from "../trust";
import { keptFigures } from "./kept-figures";
import { REPORTED_COST } from "./load-trials";

type Counts = { model: string; trials: number; reported: number; priced: number };

function effectOf({ trials, reported, priced }: Counts): string {
  if (priced > 0) return `Sets the cost of ${plural(priced, "trial")}.`;
  if (trials === 0) return "Changes no figure: no trusted trial names this model.";
  if (reported === trials) return "Changes no figure: every trial of this model reports its own cost.";
  return "Changes no figure: the trials that lack a cost do not give both input and output tokens.";
}

/** What each model's price does to the figures, in words. */
export function priceEffects(db: Db): Promise<Map<string, string>> {
  return keptFigures(db, "price-effects", async () => {
    const counts = await rows<Counts>(
      db,
      sql`select model_prices.model, count(trials.id)::int as trials, count(${REPORTED_COST})::int as reported,
                 count(input_tokens + output_tokens) filter (where ${REPORTED_COST} is null)::int as priced
          from model_prices left join trials on trials.model = model_prices.model and error is null and ${isTrusted("trials")}
          group by model_prices.model`,
    );
    return new Map(counts.map((row) => [row.model, effectOf(row)]));
  });
}
