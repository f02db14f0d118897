import type { WayOfAsking } from "@/lib/runs/record";

export type Edit = (before: string | undefined) => string | undefined;

export interface Program {
  command: string;
  args: string[];
}

/** What an agent's settings should hold. With no `hook` or `mcp`, that part is taken out. */
export interface Wanted {
  ask?: WayOfAsking;
  hook?: Program;
  mcp?: Program;
  /** It follows a deployment, which takes further hooks. */
  follows: boolean;
  /** Where its queue and notes are kept. */
  folder: string;
}

export interface Switching {
  held: { name: string; folder: string; realFolder: string; origin: string }[];
  all: { name: string }[];
  /** The switches that are off, each with its earlier value. The edits bring this up to date. */
  switches: Record<string, string | null>;
}

/** How one agent is connected. */
export interface Setup {
  title: string;
  /** As runs name it. */
  agent: string;
  ways: readonly WayOfAsking[];
  nextStep: string;
  home(): string;
  edits(wanted: Wanted): [file: string, edit: Edit][];
  /** Turns held-back skills off, and others on again, by the agent's own settings. */
  switchOff?(switching: Switching): [file: string, edit: Edit][];
}
