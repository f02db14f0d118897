import type { Dimension } from "@/lib/core/quality/quality";
import type { Rule } from "../../rule";
import { HOLLOW, lackOfSubstance } from "../../substance/verdict";

/** One fault that three dimensions pay for: each finding gives the cause, and then what it means there. */
function hollow(id: string, dimension: Dimension, summary: string, so: string): Rule {
  return {
    id,
    dimension,
    summary,
    fix: "Write what an agent could not guess: this job's commands, names, values, formats, conditions and rules.",
    weight: HOLLOW,
    *check(subject) {
      const lack = lackOfSubstance(subject);
      if (lack) yield { ...lack, message: `${so} ${lack.message}` };
    },
  };
}

export const noSubstance = hollow(
  "no-substance",
  "completeness",
  "The skill is hollow: generic advice, its own name restated, a persona, an advert or keywords stand in place of instructions, or its description is of another job.",
  "It teaches too little of its job.",
);

export const nothingToDo = hollow(
  "nothing-to-do",
  "executability",
  "The skill is hollow, so an agent has nothing definite to carry out.",
  "There is too little to carry out.",
);

export const wastedTokens = hollow(
  "wasted-tokens",
  "cost_awareness",
  "The skill is hollow, so the tokens that it loads buy nothing.",
  "Its tokens buy too little.",
);

export const HOLLOW_RULES = [noSubstance.id, nothingToDo.id, wastedTokens.id];
