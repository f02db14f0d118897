import type { Subcommand } from "../subcommand";

export const catalogCommands: Subcommand[] = [
  {
    name: "import",
    summary: "Import skill folders, an archive, a git repository or a catalog JSON",
    load: () => import("../commands/import/command"),
  },
  {
    name: "rate",
    summary: "Rate a skill or a folder of skills offline, or show a server's rating",
    load: () => import("../commands/rate/command"),
  },
];
