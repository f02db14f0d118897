import { AppError } from "@/lib/common/errors";
import type { Condition } from "@/lib/core/delta/trial";
import { type Fields, fieldsIn, listIn, textIn } from "./fields";

const SELF_MADE = /self[_-]?gen|skills?[_-]generat|generated?[_-]skills?/i;
const WITHOUT = /(^|[^a-z])((no|without|wo)[_ -]?skills?|without)([^a-z]|$)/i;
const WITH = /(^|[^a-z])with([_ -]?skills?)?([^a-z]|$)/i;

const innermostFirst = (path: string | null): string[] => (path ?? "").split(/[\\/]/).reverse();

/**
 * Harbor does not record a condition. SkillsBench shows it in the task set (`tasks`, `tasks-no-skills`) or in the
 * job's name, and its later runner in `skill_mode`.
 */
export function harborCondition(result: Fields, task: string, path: string): Condition {
  const config = fieldsIn(result, "config");
  const taskPath = textIn(fieldsIn(config, "task"), "path") ?? textIn(fieldsIn(result, "task_id"), "path");
  const taskSet = innermostFirst(taskPath)[1] ?? "";
  const names = [
    textIn(result, "skill_mode") ?? "",
    taskSet,
    textIn(result, "source") ?? "",
    ...innermostFirst(textIn(config, "trials_dir")).slice(0, 2),
    ...innermostFirst(path).slice(1, 5),
  ].map((name, index) => (index < 3 ? name : name.replace(task, "").replace(task.slice(0, 30), "")));
  for (const name of names) {
    if (SELF_MADE.test(name)) {
      throw new AppError("invalid", `"${name}" means that the agent wrote its own skills, which is neither condition.`);
    }
    if (WITHOUT.test(name)) return "without_skill";
    if (WITH.test(name)) return "with_skill";
  }
  const givenSkills = listIn(fieldsIn(config, "agent"), "skills").length > 0;
  if (givenSkills || taskSet === "tasks" || textIn(result, "source") === "skillsbench") return "with_skill";
  throw new AppError(
    "invalid",
    "Nothing says whether it ran with skills: expected a task set or job folder named like with-skills or no-skills. Give --condition.",
  );
}
