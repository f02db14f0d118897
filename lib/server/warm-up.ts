import type { Db } from "@/db/connection";
import { instance } from "@/lib/common/settings/instance";
import { log } from "@/lib/common/settings/log";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { directory } from "@/lib/leaderboard/directory";
import { scoreBoard } from "@/lib/runs/score-board";

/** Loads what is kept in memory, so that the first visitor and the first agent do not wait for it. */
export async function warmUp(db: Db): Promise<void> {
  instance.warmingUp = true;
  try {
    await directory(db);
    await scoreBoard(db);
    await currentSnapshot(db);
  } catch (err) {
    log.warn({ err }, "could not load the indexes ahead of their first use");
  } finally {
    instance.warmingUp = false;
  }
}
