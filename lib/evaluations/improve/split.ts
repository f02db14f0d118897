import { digestOf } from "@/lib/common/digest";
import { compareCodePoints } from "@/lib/common/text";

/** The proposer reads the first part, candidates are chosen on the second, and the winner is tested on the third. */
export type Split<Case> = { learn: Case[]; choose: Case[]; test: Case[] };
export type Sizes = Record<keyof Split<unknown>, number>;

/** Half are held out, since a proof needs more cases than a guess does. */
const DEAL = ["test", "learn", "test", "choose"] as const;

/** Deals each kind of case out in an order that depends on no score, and is the same every time. */
export function splitCases<Case>(kinds: Case[][], nameOf: (each: Case) => string): Split<Case> {
  const split: Split<Case> = { learn: [], choose: [], test: [] };
  const shuffled = kinds.flatMap((kind) =>
    kind.toSorted((a, b) => compareCodePoints(digestOf(nameOf(a)), digestOf(nameOf(b)))),
  );
  for (const [index, each] of shuffled.entries()) split[DEAL[index % DEAL.length] ?? "test"].push(each);
  return split;
}

export function sizesOf(cases: number): Sizes {
  return { learn: Math.floor((cases + 2) / 4), choose: Math.floor(cases / 4), test: Math.ceil(cases / 2) };
}

/** The fewest cases of which so many are held out. */
export const casesToHoldOut = (test: number): number => 2 * test - 1;
