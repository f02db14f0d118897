import { count, gte } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { pastQueries } from "@/db/schema/gate";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { pastQueriesOf } from "./query-source";
import { searchQueries, WORTH_SAVING } from "./search-queries";

const STEP_MS = 5000;

/** Searches the past queries that no preview has, and saves the results, so that a curator need not wait for it. */
export async function searchAhead(db: Db, _: unknown, signal: AbortSignal): Promise<void> {
  const busy = await db
    .select({ id: pastQueries.deploymentId })
    .from(pastQueries)
    .groupBy(pastQueries.deploymentId)
    .having(gte(count(), WORTH_SAVING));
  for (const { id } of busy) {
    const [snapshot, source] = [await currentSnapshot(db), await pastQueriesOf(db, id)];
    let pending = 1;
    while (pending > 0 && !signal.aborted)
      pending = await searchQueries(db, snapshot, source, () => {}, performance.now() + STEP_MS);
  }
}
