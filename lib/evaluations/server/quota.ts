import { and, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { evaluations } from "@/db/schema/evaluations";
import { readSetting, writeSetting } from "@/db/settings";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { type Input, parse } from "@/lib/common/parse";
import { plural } from "@/lib/common/text";
import { privilegesOf } from "../resolve-settings";
import type { RequestedSettings } from "../settings";

export const quotaSchema = z.object({
  perDay: z.int().min(0).max(10_000).describe("Evaluations that authors may start in 24 hours, for each namespace."),
  maxTokens: z.int().min(1).max(1e12).describe("The largest budget of each."),
});
export type Quota = z.output<typeof quotaSchema>;

const SETTING = "evaluation-quota";

export function readQuota(db: Db): Promise<Quota> {
  return readSetting(db, SETTING, { perDay: 3, maxTokens: 2_000_000 });
}

export async function setQuota(db: Db, actor: Actor, input: Input<typeof quotaSchema>): Promise<Quota> {
  permit(actor, "administer");
  const after = parse(quotaSchema, input);
  return db.transaction(async (tx) => {
    await audit(tx, actor, { action: "evaluation.quota", subject: "authors", before: await readQuota(tx), after });
    await writeSetting(tx, SETTING, after);
    return after;
  });
}

/** The settings that this actor may run with: privileges are an admin's, and an author always has a budget. */
export async function allowedSettings<S extends RequestedSettings>(db: Db, actor: Actor, settings: S): Promise<S> {
  const privileges = privilegesOf(settings);
  if (privileges.length > 0 && !can(actor, "administer"))
    throw new AppError("forbidden", `Only an admin may allow ${privileges.join(", ")}.`);
  if (can(actor, "curate")) return settings;
  const { maxTokens } = await readQuota(db);
  if ((settings.maxTokens ?? 0) > maxTokens)
    throw new AppError(
      "forbidden",
      `An author's evaluation may spend ${formatNumber(maxTokens)} tokens at most. A curator can give it more.`,
    );
  return { ...settings, maxTokens: settings.maxTokens ?? maxTokens };
}

/** By namespace, since an author can make any number of keys. Call it in the transaction that starts one. */
export async function requireQuota(tx: Db, owner: string): Promise<void> {
  await takeLock(tx, "evaluation-quota");
  const { perDay } = await readQuota(tx);
  const recent = and(eq(evaluations.quotaOwner, owner), gt(evaluations.startedAt, sql`now() - interval '24 hours'`));
  if ((await tx.$count(evaluations, recent)) < perDay) return;
  throw new AppError(
    "rate_limited",
    `The quota of ${plural(perDay, "evaluation")} in 24 hours for ${owner} is used up. A curator can start one.`,
  );
}
