import { and, desc, eq, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { executions } from "@/db/schema/runs";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Day } from "@/lib/common/days";
import { DAY_MS } from "@/lib/common/days";
import type { SkillRef } from "@/lib/skills/skill";
import type { Decider } from "./record";
import { BILLED_TOKENS, DECIDER, TOKENS } from "./run";
import { matching, type RunFilter } from "./totals-sql";

const RUNS_SHOWN = 10;
const REASONS_SHOWN = 8;
/** Keeps the search for reasons short where a busy skill has few. */
const REASONS_AMONG_LATEST = 2000;

export interface RecentRun {
  at: string;
  success: boolean | null;
  decider: Decider | null;
  interrupted: boolean | null;
  billedTokens: number | null;
  trusted: boolean;
  source: string;
  model: string | null;
  tokens: number | null;
  durationMs: number | null;
  rating: number | null;
  skipped: boolean;
}

export interface RatingReason {
  at: string;
  rating: number | null;
  skipped: boolean;
  reason: string;
  trusted: boolean;
}

function upTo(day: Day, skill: SkillRef, filter: RunFilter): SQL | undefined {
  return and(eq(executions.skillId, skill.id), lt(executions.at, new Date((day + 1) * DAY_MS)), matching(filter));
}

export function recentRuns(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  day: Day,
  filter: RunFilter = {},
): Promise<RecentRun[]> {
  permit(actor, "read");
  return db
    .select({
      at: isoTime(executions.at),
      success: executions.success,
      decider: DECIDER,
      interrupted: executions.interrupted,
      billedTokens: BILLED_TOKENS,
      trusted: executions.trusted,
      source: sql<string>`coalesce(${executions.source}, 'agent')`,
      model: executions.model,
      tokens: TOKENS,
      durationMs: executions.durationMs,
      rating: executions.rating,
      skipped: executions.ratingSkipped,
    })
    .from(executions)
    .where(upTo(day, skill, filter))
    .orderBy(desc(executions.at))
    .limit(RUNS_SHOWN);
}

/** Null for anyone but the skill's author and curators: a reason may quote the user's work. */
export async function recentReasons(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  day: Day,
  filter: RunFilter = {},
): Promise<RatingReason[] | null> {
  if (!can(actor, "author", skill.owner)) return null;
  const latest = db
    .select({
      at: executions.at,
      rating: executions.rating,
      skipped: executions.ratingSkipped,
      reason: executions.reason,
      trusted: executions.trusted,
    })
    .from(executions)
    .where(upTo(day, skill, filter))
    .orderBy(desc(executions.at))
    .limit(REASONS_AMONG_LATEST)
    .as("latest");
  return db
    .select({
      at: isoTime(latest.at),
      rating: latest.rating,
      skipped: latest.skipped,
      reason: sql<string>`${latest.reason}`,
      trusted: latest.trusted,
    })
    .from(latest)
    .where(isNotNull(latest.reason))
    .orderBy(desc(latest.at))
    .limit(REASONS_SHOWN);
}
