import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { unchecked } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { rateRun } from "@/lib/runs/rate-run";
import { findSkills } from "./find-skills";
import { reportExecution } from "./report-execution";
import { TOOL_NAMES, type ToolName } from "./tools";
import { useSkill } from "./use-skill";

/** Each takes its own input, and validates it. */
type Handler = (db: Db, actor: Actor, input: never, deployment?: string) => Promise<Record<string, unknown>>;

const HANDLERS: Record<ToolName, Handler> = {
  find_skills: findSkills,
  use_skill: useSkill,
  report_execution: reportExecution,
  async rate_skill(db, actor, input) {
    permit(actor, "report");
    return { ...(await rateRun(db, actor, input)) };
  },
};

/** A bound key chooses the deployment, whatever the address says. */
export async function callTool(
  db: Db,
  actor: Actor,
  { name, input, deployment }: { name: string; input: unknown; deployment?: string },
): Promise<Record<string, unknown>> {
  const tool = TOOL_NAMES.find((known) => known === name);
  if (!tool)
    throw new AppError("not_found", `There is no tool ${quote(name)}. The tools are ${TOOL_NAMES.join(", ")}.`);
  return HANDLERS[tool](db, actor, unchecked<never>(input), actor.key?.deployment ?? deployment);
}
