import type { Subcommand } from "../subcommand";

export const agentsCommands: Subcommand[] = [
  {
    name: "connect",
    summary: "Set Claude Code or Codex up to report its runs",
    load: () => import("../commands/connect"),
  },
  {
    name: "run",
    summary: "Run a command and log it as a run of a skill",
    load: () => import("../commands/run/command"),
  },
  { name: "mcp", summary: "Serve the MCP tools on standard input and output", load: () => import("../commands/mcp") },
  { name: "hook", summary: "What a connected agent runs after each turn", load: () => import("../commands/hook") },
];
