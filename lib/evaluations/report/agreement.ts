import { z } from "zod";
import { groupsOf, meanOfKnown } from "@/lib/core/delta/trial";
import type { Judgement, Solve } from "../step-schemas";

export const agreementSchema = z.object({
  verdicts: z.int(),
  rate: z.number().describe("The share of verdicts on which both judges agree."),
  kappa: z.number().nullable().describe("Cohen's; null where both always gave the same one verdict."),
});

export const pickUpSchema = z.object({ solver: z.string(), solves: z.int(), used: z.int(), rate: z.number() });

/** Over the criteria that both judges decided. Those that a command decided would agree for free. */
export function judgeAgreement(
  solves: Solve[],
  judgements: Judgement[],
  [first, second]: string[],
): z.output<typeof agreementSchema> | null {
  const verdicts = new Map(judgements.map((each) => [`${each.solve} ${each.judge}`, each.verdicts]));
  const pairs = solves.flatMap(({ id, checks }) =>
    (verdicts.get(`${id} ${first}`) ?? []).flatMap((one, index) => {
      const other = verdicts.get(`${id} ${second}`)?.[index];
      return other && !checks[index] ? [{ one: one.score, other: other.score }] : [];
    }),
  );
  const rate = meanOfKnown(pairs.map(({ one, other }) => Number(one === other)));
  if (rate === null) return null;
  const passing = (side: "one" | "other"): number => meanOfKnown(pairs.map((pair) => pair[side])) ?? 0;
  const chance = passing("one") * passing("other") + (1 - passing("one")) * (1 - passing("other"));
  return { verdicts: pairs.length, rate, kappa: chance === 1 ? null : (rate - chance) / (1 - chance) };
}

/** How often each solver opened a skill that was installed and not mentioned. */
export function pickUpRates(solves: Solve[]): z.output<typeof pickUpSchema>[] {
  const known = solves.filter((solve) => solve.condition === "unprompted" && !solve.error && solve.skillUsed !== null);
  return groupsOf(known, (solve) => solve.solver).map((group) => {
    const used = group.filter((solve) => solve.skillUsed).length;
    return { solver: group[0].solver, solves: group.length, used, rate: used / group.length };
  });
}
