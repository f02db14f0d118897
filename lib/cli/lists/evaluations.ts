import type { Subcommand } from "../subcommand";

export const evaluationsCommands: Subcommand[] = [
  {
    name: "eval",
    summary: "Measure whether a skill helps: generate tasks, solve and judge, or import results",
    load: () => import("../commands/eval/command"),
  },
];
