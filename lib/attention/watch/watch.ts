import { eq, gt, or } from "drizzle-orm";
import pLimit from "p-limit";
import { type Db, memoryOf } from "@/db/connection";
import { readRevision } from "@/db/revisions";
import { scores } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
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

type Revisions = Record<"scores" | "skills", number>;

/** The skills whose runs changed, or that were listed, retired or merged. */
async function changedBetween(db: Db, seen: Revisions, reached: Revisions): Promise<number[]> {
  if (seen.scores === reached.scores && seen.skills === reached.skills) return [];
  // A revision that went back means a restored backup.
  const isRestored = reached.scores < seen.scores || reached.skills < seen.skills;
  const found = await db
    .select({ id: scores.skillId })
    .from(scores)
    .innerJoin(skills, eq(skills.id, scores.skillId))
    .where(isRestored ? undefined : or(gt(scores.revision, seen.scores), gt(skills.revision, seen.skills)));
  return found.map(({ id }) => id);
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
    const changed = await changedBetween(db, seen, reached);
    await noteReporters(db, changed, dayOf(now));
    await watchRunFalls(db, changed, isHourly, now, signal);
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
