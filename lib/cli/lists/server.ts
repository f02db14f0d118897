import type { Subcommand } from "../subcommand";

export const serverCommands: Subcommand[] = [
  { name: "serve", summary: "Run the dashboard and the API", load: () => import("../commands/serve") },
  { name: "worker", summary: "Run jobs for an install on PostgreSQL", load: () => import("../commands/worker") },
  { name: "backup", summary: "Write everything to one file", load: () => import("../commands/backup") },
  { name: "restore", summary: "Fill a database from a backup", load: () => import("../commands/restore") },
  {
    name: "reset-password",
    summary: "Print a link that sets a new password",
    load: () => import("../commands/reset-password"),
  },
];
