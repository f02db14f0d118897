import { DAY_MS, today } from "@/lib/common/days";
import { parse } from "@/lib/common/parse";
import { listSkills } from "@/lib/leaderboard/list-skills";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { aggregate } from "../aggregation/aggregate";

export const daysAgo = (days: number) => new Date((today() - days) * DAY_MS).toISOString();

/** `count` runs of a skill, the first `passes` of them successful. */
export function runsOf(skill: string, count: number, passes = count, fields = {}) {
  return Array.from({ length: count }, (_, i) => ({ skill, success: i < passes, at: daysAgo(0), ...fields }));
}

export async function leaderboard(db, actor, query = {}) {
  await aggregate(db);
  return listSkills(db, actor, parse(listQuerySchema, { sort: "results", ...query }));
}
