import { sql } from "drizzle-orm";
import { type Db, inSnapshot, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, formatDay } from "@/lib/common/days";
import { executionScore, totalsOf } from "@/lib/core/score/score";
import { requireSkill } from "@/lib/skills/find-skill";
import type { SkillRef } from "@/lib/skills/skill";
import { aggregateScores, applyPending, asAggregator } from "../aggregation/aggregate";
import { globalP90 } from "../global-p90";
import { ISO_AT, TOKENS } from "../run";
import { atWithinWindow } from "../totals-sql";
import { type Receipt, receiptDigest, statementDigest } from "./receipt";

async function read(tx: Db, skill: SkillRef, day: Day): Promise<Receipt> {
  const { p90, ...tokenCounts } = await globalP90(tx, day);
  const runs = await rows<Receipt["runs"][number]>(
    tx,
    sql`select ${ISO_AT} as at, success, ${TOKENS} as tokens, rating from executions
        where skill_id = ${skill.id} and trusted and success is not null and ${atWithinWindow(day)}
        order by executions.at, success, tokens, rating`,
  );
  const totals = totalsOf(runs);
  const score = executionScore(totals, p90);
  const receipt = {
    skill: skill.slug,
    asOf: formatDay(day),
    executionScore: score,
    globalP90: p90,
    tokenCounts,
    totals,
    digest: receiptDigest(runs),
    runs,
  };
  return { ...receipt, statementDigest: statementDigest(receipt) };
}

/** The raw rows behind a score. The P90 comes from the rollups, so both are read at a moment when nothing is pending. */
export async function issueReceipt(db: Db, actor: Actor, id: string, day: Day): Promise<Receipt> {
  permit(actor, "read");
  const skill = await requireSkill(db, id);
  const settled = await inSnapshot(db, async (tx) =>
    (await rows(tx, sql`select 1 from pending_changes limit 1`)).length === 0 ? read(tx, skill, day) : null,
  );
  if (settled) return settled;
  await aggregateScores(db);
  return asAggregator(db, async (tx) => {
    while (await applyPending(tx));
    return read(tx, skill, day);
  });
}
