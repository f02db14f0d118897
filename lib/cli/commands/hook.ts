import { type Command, Option } from "commander";
import type { Agent } from "@/lib/agents/clients/followers";
import { AGENTS, followerOf } from "@/lib/agents/clients/followers";
import { type HookFlags, handleHook } from "@/lib/agents/clients/handle-hook";
import { SETUPS } from "@/lib/agents/clients/setups";
import { adoptConnection } from "@/lib/agents/machine/connection";
import type { Errand, SyncErrand } from "@/lib/agents/machine/errand";
import { ERRAND_VARIABLE } from "@/lib/agents/machine/errand";
import { runErrand } from "@/lib/agents/machine/run-errand";
import { askForAssignment } from "@/lib/agents/sync/quick-check";
import { readState } from "@/lib/agents/sync/state";
import { findServer } from "@/lib/client/client";
import { WAYS_OF_ASKING } from "@/lib/runs/record";

const SLOW_SERVER_MS = 30_000;

async function inBackground(errand: Errand | SyncErrand): Promise<void> {
  if (!("sync" in errand)) return runErrand(errand);
  const { agent, connection, isSlow, ...options } = errand.sync;
  const following = () => followerOf(agent as Agent, connection, adoptConnection(connection));
  const waiting = isSlow && following();
  // Before the sync takes its lock, or a hook with a new skill to examine would wait too, and then let it load.
  if (waiting) await askForAssignment(await findServer("reporter"), waiting, readState(waiting.folder), SLOW_SERVER_MS);
  // Read again, since it may have left the deployment meanwhile.
  const follower = following();
  const { syncAgent } = await import("@/lib/agents/sync/sync");
  if (follower) await syncAgent(follower, SETUPS[agent as Agent], options);
}

export function define(command: Command): void {
  command
    .option("--connection <file>", "the server and key that `connect` saved")
    .addOption(new Option("--agent <agent>", "whose hook this is").choices(AGENTS))
    .addOption(
      new Option("--ask <when>", "when to ask for the outcome; after the answer unless given").choices(WAYS_OF_ASKING),
    )
    .option("--deployment <name>", "in settings that an administrator hands out: the deployment to follow")
    .addOption(new Option("--background").hideHelp())
    .action(({ background, ...flags }: HookFlags & { background?: boolean }) =>
      background ? inBackground(JSON.parse(process.env[ERRAND_VARIABLE] ?? "")) : handleHook(flags),
    );
}
