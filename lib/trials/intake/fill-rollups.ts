import { isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { trialRollups } from "@/db/schema/trials";
import { chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { holdAttribution } from "@/lib/skills/attribution";
import { loadTrials } from "../figures/load-trials";
import { MADE_AT_ONCE, writeRollups } from "../figures/rollups";
import { lockEvaluations } from "./file-evidence";

/** Rolls up the trials that were stored before there were rollups. */
export async function fillRollups(db: Db, signal?: AbortSignal): Promise<void> {
  const missing = await db.select().from(trialRollups).where(isNull(trialRollups.cells));
  for (const some of chunks(missing, MADE_AT_ONCE)) {
    if (signal?.aborted) return;
    const skillIds = some.map((row) => row.skillId);
    await db.transaction(async (tx) => {
      await holdAttribution(tx);
      await lockEvaluations(tx);
      await writeRollups(tx, skillIds, await loadTrials(tx, { skillIds }));
    });
    await giveWay({ toPages: true });
  }
}
