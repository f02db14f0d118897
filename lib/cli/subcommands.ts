import type { Command } from "commander";

interface Subcommand {
  name: string;
  summary: string;
  /** Loaded only when it is the one called, so that every command starts quickly. */
  load(): Promise<{ define(command: Command): void }>;
}

/** In the order that `--help` lists them. */
export const SUBCOMMANDS: Subcommand[] = [
  {
    name: "inspect",
    summary: "Show which of this machine's skills are used, costly, overlapping or unsafe; needs no server",
    load: () => import("./commands/inspect/command"),
  },
  { name: "serve", summary: "Run the dashboard and the API", load: () => import("./commands/serve") },
  { name: "worker", summary: "Run jobs for an install on PostgreSQL", load: () => import("./commands/worker") },
  { name: "backup", summary: "Write everything to one file", load: () => import("./commands/backup") },
  { name: "restore", summary: "Fill a database from a backup", load: () => import("./commands/restore") },
  {
    name: "reset-password",
    summary: "Print a link that sets a new password",
    load: () => import("./commands/reset-password"),
  },
  {
    name: "ingest",
    summary: "Send execution logs of any size, or agents' transcripts",
    load: () => import("./commands/ingest/command"),
  },
  { name: "top", summary: "Show the leaderboard", load: () => import("./commands/top") },
  { name: "verify", summary: "Recompute a score from its receipt, offline", load: () => import("./commands/verify") },
  {
    name: "connect",
    summary: "Set an agent up to report its runs",
    load: () => import("./commands/connect"),
  },
  {
    name: "sync",
    summary: "Bring every agent on this machine in step with its deployment",
    load: () => import("./commands/sync"),
  },
  {
    name: "run",
    summary: "Run a command and log it as a run of a skill",
    load: () => import("./commands/run/command"),
  },
  { name: "mcp", summary: "Serve the MCP tools on standard input and output", load: () => import("./commands/mcp") },
  {
    name: "hook",
    summary: "What a connected agent runs at each prompt, skill and answer",
    load: () => import("./commands/hook"),
  },
  {
    name: "import",
    summary: "Import skill folders, an archive, a git repository or a catalog JSON",
    load: () => import("./commands/import/command"),
  },
  {
    name: "rate",
    summary: "Rate a skill or a folder of skills offline, or show a server's rating",
    load: () => import("./commands/rate/command"),
  },
  {
    name: "retrieve",
    summary: "Show the skills that an agent would get for a task",
    load: () => import("./commands/retrieve"),
  },
  {
    name: "monitor",
    summary: "Find the gaps that a battery of queries shows",
    load: () => import("./commands/monitor"),
  },
  { name: "benchmark", summary: "Sweep the threshold and check the gate", load: () => import("./commands/benchmark") },
  {
    name: "eval",
    summary: "Measure whether a skill helps: generate tasks, solve and judge, or import results",
    load: () => import("./commands/eval/command"),
  },
  {
    name: "improve",
    summary: "Have a model propose an edit to a skill, and test it on tasks that the model never saw",
    load: () => import("./commands/eval/improve"),
  },
];
