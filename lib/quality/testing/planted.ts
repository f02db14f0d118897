import { expect } from "vitest";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import { evaluateSkill } from "../evaluator/evaluate";
import { goodSkill, toFiles } from "./good-skill";

export type Change = string | Parameters<typeof goodSkill>[0];

export const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

/** Rates the good skill with a change; a string is added to its body. */
export function rateWith(change: Change) {
  const files = toFiles(goodSkill(typeof change === "string" ? { extra: change } : change));
  return evaluateSkill({ folder: "invoice-summary", files });
}

/** Expects the change to lower one dimension by the given rule, and the others hardly at all. Gives the rating. */
export async function expectFall(change: Change, dimension: Dimension, rule: string) {
  const { ratings, findings } = await rateWith(change);
  expect(findings.filter((finding) => finding.dimension === dimension).map((finding) => finding.rule)).toContain(rule);
  expect(ratings[dimension]).toBeLessThanOrEqual(900);
  for (const other of DIMENSIONS.filter((name) => name !== dimension)) {
    expect(
      ratings[other],
      JSON.stringify(findings.filter((finding) => finding.dimension === other)),
    ).toBeGreaterThanOrEqual(950);
  }
  return ratings[dimension];
}
