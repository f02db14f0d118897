import { gt } from "drizzle-orm";
import pLimit from "p-limit";
import { type Db, memoryOf } from "@/db/connection";
import { readRevision } from "@/db/revisions";
import { scores } from "@/db/schema/runs";
import { closeOldNews } from "@/lib/alerts/raise";
import { wakeDeliveries } from "@/lib/alerts/webhooks/deliver";
import { dayOf } from "@/lib/common/days";
import { watchAwaitingReview } from "./awaiting-review";
import { watchBlockedInUse } from "./blocked-in-use";
import { watchNewGaps } from "./new-gaps";
import { watchRunFalls } from "./run-falls";
import { noteReporters, watchSilentReporters } from "./silent-reporters";
import { watchUseFalls } from "./use-falls";

const HOUR_MS = 3_600_000;

export interface WatchOptions {
  /** Also do now what is otherwise done once an hour. */
  everything?: boolean;
  signal?: AbortSignal;
}

/** Opens and closes alerts to match the last aggregation. It remembers how far it got, and starts over after a restart. */
export function watch(db: Db, { everything = false, signal }: WatchOptions = {}): Promise<void> {
  const seen = memoryOf(db, "watch", () => ({ inTurn: pLimit(1), scores: -1, skills: -1, hour: -1 }));
  return seen.inTurn(async () => {
    const now = Date.now();
    const reached = {
      scores: await readRevision(db, "scores"),
      skills: await readRevision(db, "skills"),
      hour: Math.floor(now / HOUR_MS),
    };
    const isHourly = everything || reached.hour !== seen.hour;
    // A revision that went back means a restored backup.
    const since = reached.scores < seen.scores ? -1 : seen.scores;
    const changed =
      since === reached.scores
        ? []
        : (await db.select({ id: scores.skillId }).from(scores).where(gt(scores.revision, since))).map(({ id }) => id);
    await noteReporters(db, changed, dayOf(now));
    await watchRunFalls(db, changed, isHourly || reached.skills !== seen.skills, now, signal);
    await watchBlockedInUse(db, now);
    await watchAwaitingReview(db);
    await watchSilentReporters(db, dayOf(now));
    if (isHourly) {
      await watchUseFalls(db, now, signal);
      await watchNewGaps(db);
    }
    Object.assign(seen, reached);
    await closeOldNews(db);
    await wakeDeliveries(db);
  });
}
