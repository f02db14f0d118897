import { and, desc, isNull, ne, sql } from "drizzle-orm";
import { only } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { type AlertKind, alerts } from "@/db/schema/alerts";
import { arrayOf } from "@/db/unnest";
import { selectAlerts, withinDeployment } from "@/lib/alerts/read-alerts";
import { formatTime } from "@/lib/common/format";
import type { Section } from "./section";

/** The most pressing first. */
const ALERT_WORDS: Record<AlertKind, { tag: string; action: string }> = {
  blocked_in_use: { tag: "Blocked", action: "See its runs" },
  regression: { tag: "Regression", action: "See its runs" },
  rollout: { tag: "Rollout", action: "See the rollout" },
  rating_fall: { tag: "Ratings", action: "See its ratings" },
  token_rise: { tag: "Tokens", action: "See its runs" },
  silent_reporter: { tag: "Silence", action: "See the key" },
  use_fall: { tag: "Use", action: "See its use" },
  new_gap: { tag: "Gap", action: "See the requests" },
  awaiting_review: { tag: "Awaiting review", action: "Review" },
};

const PRESSING_FIRST = sql`array_position(${arrayOf("text", Object.keys(ALERT_WORDS))}, ${alerts.kind})`;

/** Versions that wait for review have a section of their own. */
const IS_LISTED = and(isNull(alerts.closedAt), ne(alerts.kind, "awaiting_review"));

export const alertsSection: Section<{ id: number; skillId: number | null }> = {
  async edition(db) {
    // An alert never opens again, so any change moves one of the two.
    const edition = sql<string>`concat(count(*), ' ', max(${alerts.id}))`;
    return (await db.select({ edition }).from(alerts).where(IS_LISTED).then(only)).edition;
  },
  items: (db, bound) =>
    db
      .select({ id: alerts.id, skillId: alerts.skillId })
      .from(alerts)
      .where(and(IS_LISTED, withinDeployment(bound)))
      .orderBy(PRESSING_FIRST, desc(alerts.id)),
  idOf: ({ id }) => `alert ${id}`,
  skillsOf: ({ skillId }) => (skillId === null ? [] : [skillId]),
  async describe(db, _, items) {
    const found = await selectAlerts(
      db,
      isAny(
        alerts.id,
        items.map(({ id }) => id),
      ),
    );
    const place = (alert: { id: number }): number => items.findIndex(({ id }) => id === alert.id);
    return found
      .sort((a, b) => place(a) - place(b))
      .map(({ kind, summary, path, openedAt }) => {
        // A fall's figures follow the day or time that it began.
        const [title = summary, ...figures] = summary.split(/(?<= since [\d-]+(?: [\d:]+ UTC)?): /);
        return {
          title,
          tag: ALERT_WORDS[kind].tag,
          evidence: [...figures, `As of ${formatTime(openedAt)} UTC, when the alert opened.`],
          action: { label: ALERT_WORDS[kind].action, path },
        };
      });
  },
};
