import { json } from "node:stream/consumers";
import type { Db } from "@/db/connection";
import { parse } from "@/lib/common/parse";
import { findDeployment } from "@/lib/gate/deployments/find-deployment";
import { listSkills } from "@/lib/leaderboard/list-skills";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { sampleAdmin } from "@/lib/maintenance/testing/sample";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { issueReceipt } from "@/lib/runs/receipts/issue-receipt";
import { AS_OF, DAY, SKILL } from "./names";
import { sampleRecords } from "./records";

/** What a user would check after an upgrade, read with the key that they had before it. */
export async function sampleFigures(db: Db) {
  const admin = await sampleAdmin(db);
  await aggregate(db);
  const { globalP90, skills } = await listSkills(db, admin, parse(listQuerySchema, { sort: "results", asOf: AS_OF }));
  const { minQuality, topK } = (await findDeployment(db, "production")).policy;
  return {
    globalP90,
    policy: { minQuality, topK },
    skills: skills.map(({ id, executionScore, executionSampleSize, avgRating, avgTokens, quality, delta }) => ({
      id,
      executionScore,
      executionSampleSize,
      avgRating,
      avgTokens,
      composite: quality?.composite ?? null,
      delta,
    })),
    ...(await sampleRecords(db, admin)),
  };
}

export const sampleReceipt = async (db: Db) => json(await issueReceipt(db, await sampleAdmin(db), SKILL, DAY));
