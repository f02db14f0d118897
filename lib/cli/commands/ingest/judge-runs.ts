import { estimateTokens, judgeUse, questionAbout } from "@/lib/agents/uses/judge-use";
import type { Sighting } from "@/lib/agents/uses/sighting";
import { isAppError, messageOf } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { note } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { tokensOf } from "@/lib/common/tokens";
import { requireModel } from "@/lib/model/configured-model";
import type { Usage } from "@/lib/model/usage";
import type { Gathered } from "@/lib/runs/transcripts/gather-uses";

const MOST_FAILURES_IN_A_ROW = 3;

export interface Judging {
  estimatedTokens: number;
  tokens: number;
  pass: number;
  fail: number;
  cannotTell: number;
  /** Not read, for the budget or a fault. The same command goes on with them. */
  left: number;
}

/** Has the model read each use. Each verdict is saved as it comes, so none is paid for twice. With no `save`, it only estimates. */
export async function judgeRuns<Use extends Gathered<unknown>>(
  uses: Use[],
  budget: number,
  save?: (use: Use, verdict: Pick<Sighting, "success" | "reason" | "decidedBy">) => Promise<unknown>,
): Promise<Judging> {
  const estimates = uses.map((use) => estimateTokens(questionAbout(use)));
  const estimatedTokens = estimates.reduce((sum, tokens) => sum + tokens, 0);
  const done: Judging = { estimatedTokens, tokens: 0, pass: 0, fail: 0, cannotTell: 0, left: uses.length };
  note(
    `Judging ${plural(uses.length, "use")} takes about ${formatNumber(estimatedTokens)} tokens; the budget is ${formatNumber(budget)}. Their prompts and code go to the model.`,
  );
  if (!save) return done;
  const model = requireModel();
  let failures = 0;
  for (const [place, use] of uses.entries()) {
    const estimate = estimates[place] as number;
    if (done.tokens + estimate > budget || failures >= MOST_FAILURES_IN_A_ROW) break;
    const verdict = await judgeUse(model, questionAbout(use)).catch((error) => {
      note(`A use of ${use.record.skill} was not judged: ${messageOf(error)}`);
      done.tokens += tokensOf((isAppError(error) && (error.extra.usage as Usage)) || {}) ?? 0;
    });
    failures = verdict ? 0 : failures + 1;
    if (!verdict) continue;
    const { tokens, ...said } = verdict;
    await save(use, { ...said, decidedBy: "judge" });
    done.tokens += tokens ?? estimate;
    done[said.success === null ? "cannotTell" : said.success ? "pass" : "fail"]++;
    done.left--;
  }
  const next = failures > 0 ? "Run it again once the model answers." : "Run it again, or raise --max-tokens.";
  const left = done.left > 0 ? ` ${plural(done.left, "use")} not judged. ${next}` : "";
  note(
    `Judged: ${done.pass} pass, ${done.fail} fail, ${done.cannotTell} cannot tell, for ${formatNumber(done.tokens)} tokens.${left}`,
  );
  if (failures >= Math.min(MOST_FAILURES_IN_A_ROW, Math.max(uses.length, 1))) process.exitCode = 2;
  return done;
}
