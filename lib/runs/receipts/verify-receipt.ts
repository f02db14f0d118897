import { dayOf, parseDay, windowStart } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { executionScore, p90Rank, TOTAL_NAMES, totalsOf } from "@/lib/core/score/score";
import { isObject } from "@/lib/decoding/json";
import { type Receipt, receiptDigest, receiptSchema, statementDigest } from "./receipt";

export interface Verification {
  valid: boolean;
  skill: string;
  asOf: string;
  /** As recomputed from the rows. */
  executionScore: number | null;
  problems: string[];
  /** What a valid receipt still leaves open. */
  unchecked: string[];
}

const NOT_SIGNED =
  "That the runs happened, and that a server issued it. A receipt is not signed: to be sure of its skill and globalP90, fetch it again.";
const NO_STATEMENT =
  "Its skill and globalP90. It has no statementDigest, as those of release 0.1.0 have none, so an edit of either would not show.";

function* p90Problems({ globalP90, tokenCounts, runs }: Receipt): Generator<string> {
  const { below, at, above } = tokenCounts;
  const tokens = runs.flatMap((run) => run.tokens ?? []);
  if (globalP90 === null) {
    if (tokens.length + below + at + above > 0) yield "There are token counts, and no globalP90.";
    return;
  }
  const rank = p90Rank(below + at + above);
  if (rank <= below || rank > below + at)
    yield `With ${below} counts below, ${at} at and ${above} above, ${globalP90} is not the P90.`;
  for (const [side, sign] of [
    ["below", -1],
    ["at", 0],
    ["above", 1],
  ] as const) {
    const own = tokens.filter((count) => Math.sign(count - globalP90) === sign).length;
    if (own > tokenCounts[side])
      yield `The rows have ${own} token counts ${side} globalP90, and all skills together ${tokenCounts[side]}.`;
  }
}

/** Recomputes a receipt from its own rows. It shows that the figures agree, not that the runs happened. */
export function verifyReceipt(input: unknown): Verification {
  if (!isObject(input) || !("runs" in input)) throw new AppError("invalid", "This is not a receipt: it has no `runs`.");
  const parsed = receiptSchema.safeParse(input);
  if (!parsed.success) {
    const problems = parsed.error.issues.slice(0, 10).map((issue) => `${issue.path.join(".")}: ${issue.message}`);
    return {
      valid: false,
      skill: String(input.skill),
      asOf: String(input.asOf),
      executionScore: null,
      problems,
      unchecked: [],
    };
  }
  const receipt = parsed.data;
  const totals = totalsOf(receipt.runs);
  const score = executionScore(totals, receipt.globalP90);
  const day = parseDay(receipt.asOf) as number;
  const problems = [...p90Problems(receipt)];
  const outside = receipt.runs.findIndex(
    ({ at }) => dayOf(Date.parse(at)) > day || dayOf(Date.parse(at)) < windowStart(day),
  );
  if (outside >= 0) problems.push(`Run ${outside} is outside the 90 days that end with ${receipt.asOf}.`);
  for (const name of TOTAL_NAMES.filter((name) => totals[name] !== receipt.totals[name])) {
    problems.push(`totals.${name} is ${receipt.totals[name]}, and the rows give ${totals[name]}.`);
  }
  if (receiptDigest(receipt.runs) !== receipt.digest) problems.push("The digest is not that of the rows.");
  if (score !== receipt.executionScore)
    problems.push(`executionScore is ${receipt.executionScore}, and the rows give ${score}.`);
  const isBound = receipt.statementDigest !== undefined;
  if (isBound && statementDigest(receipt) !== receipt.statementDigest)
    problems.push("The skill, day, score, globalP90, token counts or rows are not those that it was issued with.");
  const unchecked = isBound ? [NOT_SIGNED] : [NO_STATEMENT, NOT_SIGNED];
  return {
    valid: problems.length === 0,
    skill: receipt.skill,
    asOf: receipt.asOf,
    executionScore: score,
    problems,
    unchecked,
  };
}
