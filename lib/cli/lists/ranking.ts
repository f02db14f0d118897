import type { Subcommand } from "../subcommand";

export const rankingCommands: Subcommand[] = [
  {
    name: "retrieve",
    summary: "Show the skills that an agent would get for a task",
    load: () => import("../commands/retrieve"),
  },
  {
    name: "monitor",
    summary: "Find the gaps that a battery of queries shows",
    load: () => import("../commands/monitor"),
  },
  { name: "benchmark", summary: "Sweep the threshold and check the gate", load: () => import("../commands/benchmark") },
];
