import { and, eq, gt, inArray, isNull, or } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { type AlertKind, alerts } from "@/db/schema/alerts";
import { skills } from "@/db/schema/skills";
import { closeAlert, openAlert } from "@/lib/alerts/raise";
import { DAY_MS, dayOf } from "@/lib/common/days";
import { skillPath } from "@/lib/common/skill-id";
import { DRIFT, type Fall, findFall, findRecovery, type Span } from "@/lib/core/drift/fall";
import type { Clump } from "@/lib/core/drift/step";
import { IS_SHOWN } from "@/lib/skills/skill";
import type { StoredAlert } from "./reconcile";

const NEW_NORMAL_DAYS = 30;

interface FallDetails extends Fall {
  /** The line between good and bad observations, as it was drawn when the alert opened. */
  limit: number;
  /** Set when it closes. */
  over?: Span;
}

export interface WatchedSkill {
  id: number;
  slug: string;
  shown: boolean;
  /** Its alerts of falls that are open, or closed within the past that is tested. */
  alerts: StoredAlert[];
}

export interface Measure {
  kind: AlertKind;
  leastPast?: number;
  /** The line between good and bad observations, or null where no alert should open now. */
  limit: number | null;
  clumps(limit: number): Clump[];
  /** What to tell of a fall, against the past that starts at `from`. Null where the exact figures do not bear it out. */
  describe(fall: Fall, from: number): Promise<string | null>;
}

export async function readWatchedSkill(db: Db, id: number, kinds: AlertKind[], now: number): Promise<WatchedSkill> {
  const [skill] = await db.select({ slug: skills.slug, shown: IS_SHOWN }).from(skills).where(eq(skills.id, id));
  const isRecent = or(isNull(alerts.closedAt), gt(alerts.closedAt, new Date(now - DRIFT.pastDays * DAY_MS)));
  const recent = await db
    .select()
    .from(alerts)
    .where(and(eq(alerts.skillId, id), inArray(alerts.kind, kinds), isRecent));
  return { id, slug: skill?.slug ?? "", shown: skill?.shown ?? false, alerts: recent };
}

function endOf(fall: FallDetails, clumps: Clump[], now: number): { because: string; over?: Span } | null {
  const last = clumps.at(-1)?.at ?? -Infinity;
  if (last < fall.since) return { because: "The runs that it rested on no longer count." };
  const recovered = findRecovery(clumps, fall);
  if (recovered === fall.since) return { because: "The runs that count now show no such change." };
  if (recovered !== null) {
    return {
      because: "It is back to its usual level.",
      over: [fall.since, recovered],
    };
  }
  if (last < now - DRIFT.recentDays * DAY_MS) {
    return { because: `Nothing was reported for ${DRIFT.recentDays} days. It was not seen to recover.` };
  }
  if (fall.since >= now - NEW_NORMAL_DAYS * DAY_MS) return null;
  return {
    because: `It did not recover in ${NEW_NORMAL_DAYS} days. Its new level is now what it is tested against.`,
    over: [0, fall.since],
  };
}

/** Opens or closes the alert of one measure of one skill. True if it is open afterwards. */
export async function followFall(db: Db, skill: WatchedSkill, measure: Measure, now: number): Promise<boolean> {
  const which = { kind: measure.kind, subject: String(skill.id) };
  const own = skill.alerts.filter(({ kind }) => kind === measure.kind);
  const open = own.find(({ closedAt }) => closedAt === null);
  if (open) {
    const details = open.details as FallDetails;
    const end = skill.shown
      ? endOf(details, measure.clumps(details.limit), now)
      : { because: "The skill is no longer listed.", over: undefined };
    if (!end) return true;
    await db.transaction(async (tx) => {
      await tx
        .update(alerts)
        .set({ details: { ...details, over: end.over } })
        .where(eq(alerts.id, open.id));
      await closeAlert(tx, which, end.because);
    });
    return false;
  }
  const { limit } = measure;
  if (!skill.shown || limit === null) return false;
  const over = own.map(({ details }) => (details as FallDetails).over).filter((span) => span !== undefined);
  const fall = findFall(measure.clumps(limit), now, over, measure.leastPast);
  const from = Math.max((dayOf(now) - DRIFT.pastDays) * DAY_MS, ...over.map(([, until]) => until));
  const summary = fall && (await measure.describe(fall, from));
  if (!fall || !summary) return false;
  const details: FallDetails = { ...fall, limit };
  await db.transaction((tx) =>
    openAlert(tx, {
      ...which,
      skillId: skill.id,
      summary,
      path: skillPath(skill.slug),
      since: new Date(fall.since),
      details,
    }),
  );
  return true;
}
