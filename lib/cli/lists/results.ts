import type { Subcommand } from "../subcommand";

export const resultsCommands: Subcommand[] = [
  {
    name: "ingest",
    summary: "Send execution logs of any size, or agents' transcripts",
    load: () => import("../commands/ingest/command"),
  },
  { name: "top", summary: "Show the leaderboard", load: () => import("../commands/top") },
  { name: "verify", summary: "Recompute a score from its receipt, offline", load: () => import("../commands/verify") },
];
