import { pairTrials, poolModels, type TaskPair } from "@/lib/core/delta/pairs";
import type { ScoredTrial } from "@/lib/core/delta/trial";
import type { Subject } from "../subject";
import type { Clue } from "./schemas";

/** A version of the skill. The present one has no `variant`. */
export interface Arm {
  subject: Subject;
  variant?: string;
}

/** One run of one case. `task` is the case's name. */
export type Scored = ScoredTrial & { variant?: string; solve?: string | null };

/** The cases that an edit is measured on: tasks for instructions, prompts for a description. */
export interface Bench<Case> {
  /** What the cases are made from. */
  source: unknown;
  /** By kind. Each part of the split gets its share of each. */
  cases(): Promise<Case[][]>;
  nameOf(each: Case): string;
  /** What a person would call it. */
  titleOf(each: Case): string;
  /** All that an edit must not copy. */
  textsOf(each: Case): string[];
  /** Runs the present version, and says what went wrong. Null if every run broke. */
  learn(cases: Case[]): Promise<Clue[] | null>;
  measure(cases: Case[], arms: Arm[]): Promise<Scored[]>;
}

/** Pairs each case as a Skill Delta does, with the present version in the baseline's place. */
export function pairsOf(runs: Scored[], variant: string): TaskPair[] {
  const sides = runs.filter((run) => run.variant === undefined || run.variant === variant);
  return poolModels(
    pairTrials(sides.map((run) => ({ ...run, condition: run.variant ? "with_skill" : "without_skill" }))),
  );
}
