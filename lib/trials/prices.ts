import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { bumpRevision } from "@/db/revisions";
import { modelPrices } from "@/db/schema/trials";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { PRICES_TOPIC } from "./figures/kept-figures";
import { labelSchema } from "./record-parts";

const dollars = z
  .number("must be a number")
  .min(0, "cannot be negative")
  .max(1_000_000)
  .describe("For a million tokens.");

export const priceSchema = z.object({ model: labelSchema, inputUsd: dollars, outputUsd: dollars });
export type Price = z.output<typeof priceSchema>;

export function listPrices(db: Db): Promise<Price[]> {
  return db.select().from(modelPrices).orderBy(modelPrices.model);
}

async function replacePrice(db: Db, actor: Actor, model: string, after: Price | null): Promise<Price> {
  return db.transaction(async (tx) => {
    await bumpRevision(tx, PRICES_TOPIC);
    const [before] = await tx.delete(modelPrices).where(eq(modelPrices.model, model)).returning();
    const price = after ?? before;
    if (!price) throw new AppError("not_found", `There is no price for ${quote(model)}.`);
    if (after) await tx.insert(modelPrices).values(after);
    await audit(tx, actor, { action: after ? "price.set" : "price.remove", subject: model, before, after });
    return price;
  });
}

export async function setPrice(db: Db, actor: Actor, input: Input<typeof priceSchema>): Promise<Price> {
  permit(actor, "curate");
  const price = parse(priceSchema, input);
  return replacePrice(db, actor, price.model, price);
}

const modelSchema = priceSchema.pick({ model: true });

export async function removePrice(db: Db, actor: Actor, input: Input<typeof modelSchema>): Promise<Price> {
  permit(actor, "curate");
  return replacePrice(db, actor, parse(modelSchema, input).model, null);
}
