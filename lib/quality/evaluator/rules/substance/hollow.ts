import type { Dimension } from "@/lib/core/quality/quality";
import type { Rule } from "../../rule";
import { ANOTHER_JOB, HOLLOW, lackOfSubstance } from "../../substance/verdict";

/** One fault that three dimensions pay for: each finding gives the cause, and then what it means there. */
function hollow(id: string, dimension: Dimension, summary: string, so: string, ifMisdescribed: string): Rule {
  return {
    id,
    dimension,
    summary,
    fix: "Write what an agent could not guess: this job's commands, names, values, formats, conditions and rules.",
    weight: HOLLOW,
    *check(subject) {
      const lack = lackOfSubstance(subject);
      // A skill that is described as another may teach its own job well.
      const isMisdescribed = lack?.message === ANOTHER_JOB;
      if (lack) yield { ...lack, message: `${isMisdescribed ? ifMisdescribed : so} ${lack.message}` };
    },
  };
}

export const noSubstance = hollow(
  "no-substance",
  "completeness",
  "The skill is hollow: generic advice, its own name restated, a persona, an advert or keywords stand in place of instructions, or its description is of another job.",
  "It teaches too little of its job.",
  "It does not teach the job that it is chosen for.",
);

export const nothingToDo = hollow(
  "nothing-to-do",
  "executability",
  "The skill is hollow, so an agent has nothing definite to carry out.",
  "There is too little to carry out.",
  "The job that it is chosen for cannot be carried out.",
);

export const wastedTokens = hollow(
  "wasted-tokens",
  "cost_awareness",
  "The skill is hollow, so the tokens that it loads buy nothing.",
  "Its tokens buy too little.",
  "Its tokens go on a job that was not asked for.",
);

export const HOLLOW_RULES = [noSubstance.id, nothingToDo.id, wastedTokens.id];
