import type { Prompt } from "../step-schemas";
import type { Installed } from "./library";

export const PROMPT_SOURCES = ["file", "queries", "model"] as const;

export interface PromptPlan {
  /** Null has a model write them, or label `queries`. */
  prompts: Prompt[] | null;
  /** Real queries, by the name of the skill that they matched. */
  queries?: [skill: string, queries: string[]][];
  /** How many to write for each skill. */
  count: number;
}

export interface TriggerPlan extends PromptPlan {
  tested: Installed[];
  /** All that is installed, those under test included. */
  library: Installed[];
}

/** What a report needs of the plan. */
export interface TriggerOutline {
  tested: string[];
  installed: number;
  source: (typeof PROMPT_SOURCES)[number];
  /** How many prompts it expects to run. */
  planned: number;
}

type Names = { name: string }[];

export function outlineOf({
  tested,
  library,
  prompts,
  queries,
  count,
}: PromptPlan & { tested: Names; library: unknown[] }): TriggerOutline {
  return {
    tested: tested.map(({ name }) => name),
    installed: library.length,
    source: prompts ? "file" : queries ? "queries" : "model",
    planned: prompts?.length ?? queries?.flatMap(([, asked]) => asked).length ?? count * tested.length,
  };
}
