import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { rateRun, runRatingSchema } from "@/lib/runs/rate-run";
import { findSkill } from "@/lib/skills/find-skill";
import { reportedTokens } from "./reported-tokens";
import { logRun, newExecutionId, requireRun } from "./runs";
import { ASK_FOR_RATING, TOOLS, type ToolReply } from "./tools";

/** `opens` is the stdio server's: it names a new run itself, so that it can send the report again. */
const reportSchema = TOOLS.report_execution.input.extend({ opens: z.boolean().optional() });

/** Closes a run, or logs one for a skill that the agent loaded natively. A rating may come in the same call. */
export async function reportExecution(
  db: Db,
  actor: Actor,
  input: Input<typeof reportSchema>,
  deployment?: string,
): Promise<ToolReply<"report_execution">> {
  permit(actor, "report");
  const { execution: given, opens, skill, rating, reason, skip, ...said } = parse(reportSchema, input);
  const facts = { ...said, decidedBy: "agent" } as const;
  const execution = given ?? newExecutionId();
  const verdict = rating != null || skip ? parse(runRatingSchema, { execution, rating, reason, skip }) : undefined;
  if (given && !opens) {
    const run = await requireRun(db, (await reportingKey(db, actor)).id, given);
    const named = skill?.includes("/") ? await findSkill(db, skill) : null;
    if (named && named.slug !== run.skill)
      throw new AppError("invalid", `This execution is of ${run.skill}, not of ${named.slug}.`);
    const isTimedHere = run.source === "mcp" && run.success === null && run.durationMs === null;
    const durationMs = facts.durationMs ?? (isTimedHere ? Math.max(0, Date.now() - Date.parse(run.at)) : undefined);
    await logRun(db, actor, {
      ...facts,
      ...reportedTokens(facts, run.hasTokens),
      id: given,
      skill: run.skill,
      durationMs,
    });
  } else if (skill) {
    const { name } = await deploymentFor(db, actor, deployment);
    const tokens = reportedTokens(facts, false);
    await logRun(db, actor, { ...facts, ...tokens, id: execution, skill, source: "mcp", deployment: name });
  } else throw new AppError("invalid", "Give execution or, for a skill that you loaded yourself, skill.");
  if (!verdict) return { execution, success: facts.success, next: ASK_FOR_RATING };
  await rateRun(db, actor, verdict);
  return { execution, success: facts.success };
}
