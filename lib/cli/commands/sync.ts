import type { Command } from "commander";
import { AGENTS, connectionFileOf, followerOf } from "@/lib/agents/clients/followers";
import { SETUPS } from "@/lib/agents/clients/setups";
import { adoptConnection } from "@/lib/agents/machine/connection";
import { printSynced, type Synced } from "@/lib/agents/sync/report";
import { syncAgent } from "@/lib/agents/sync/sync";
import { AppError } from "@/lib/common/errors";

async function sync(options: { dryRun?: boolean; json?: boolean }): Promise<void> {
  const outcomes: Synced[] = [];
  for (const agent of AGENTS) {
    const follower = followerOf(agent);
    if (!follower) continue;
    adoptConnection(connectionFileOf(agent));
    outcomes.push(await syncAgent(follower, SETUPS[agent], { cwd: process.cwd(), dryRun: options.dryRun }));
  }
  if (outcomes.length === 0)
    throw new AppError(
      "not_found",
      "No agent on this machine follows a deployment. Run `skillgauge connect AGENT --deployment NAME`.",
    );
  printSynced(outcomes, options);
}

export function define(command: Command): void {
  command
    .option("--dry-run", "show what it would install, update, remove and turn off, and change nothing")
    .option("--json", "print the result as JSON")
    .action(sync);
}
