import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { skillQuality } from "@/lib/catalog/skill-quality";
import { today } from "@/lib/common/days";
import { leaderboardApi } from "@/lib/leaderboard/api";
import { skillSummary } from "@/lib/leaderboard/skill-summary";
import { usesByDay } from "@/lib/runs/usage";
import { requireSkill } from "@/lib/skills/find-skill";

export const GET = apiRoute(leaderboardApi.skill, async ({ db, actor, params, query }) => {
  const skill = await requireSkill(db, skillParam(params));
  return {
    ...(await skillSummary(db, actor, skill, query, { ranked: true })),
    usesByDay: await usesByDay(db, skill.id, query.asOf ?? today(), query),
    ...(await skillQuality(db, skill)),
  };
});
