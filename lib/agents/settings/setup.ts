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
  /** Where its queue and notes are kept. */
  folder: string;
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
}
