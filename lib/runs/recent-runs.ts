import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Day } from "@/lib/common/days";
import type { SkillRef } from "@/lib/skills/skill";
import { ISO_AT, TOKENS } from "./run";
import { matching, type RunFilter } from "./totals-sql";

const RUNS_SHOWN = 10;
const REASONS_SHOWN = 8;
/** Keeps the search for reasons short where a busy skill has few. */
const REASONS_AMONG_LATEST = 2000;

export interface RecentRun {
  at: string;
  success: boolean | null;
  verified: boolean | null;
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
  reason: string;
  trusted: boolean;
}

function latest(skill: SkillRef, day: Day, filter: RunFilter, count: number): SQL {
  return sql`from executions where skill_id = ${skill.id} and at < to_timestamp(${(day + 1) * 86_400}) and ${matching(filter)}
    order by executions.at desc limit ${count}`;
}

export function recentRuns(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  day: Day,
  filter: RunFilter = {},
): Promise<RecentRun[]> {
  permit(actor, "read");
  return rows<RecentRun>(
    db,
    sql`select ${ISO_AT} as at, success, verified, trusted, coalesce(source, 'agent') as source, model, ${TOKENS} as tokens,
          duration_ms as "durationMs", rating, rating_skipped as skipped ${latest(skill, day, filter, RUNS_SHOWN)}`,
  );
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
  return rows<RatingReason>(
    db,
    sql`select ${ISO_AT} as at, rating, reason, trusted
        from (select at, rating, reason, trusted ${latest(skill, day, filter, REASONS_AMONG_LATEST)}) executions
        where reason is not null order by executions.at desc limit ${REASONS_SHOWN}`,
  );
}
