import { type Command, Option } from "commander";
import { type HookFlags, handleHook } from "@/lib/agents/clients/handle-hook";
import { AGENTS } from "@/lib/agents/clients/setups";
import { ERRAND_VARIABLE } from "@/lib/agents/machine/errand";
import { runErrand } from "@/lib/agents/machine/run-errand";
import { WAYS_OF_ASKING } from "@/lib/runs/record";

export function define(command: Command): void {
  command
    .option("--connection <file>", "the server and key that `connect` saved")
    .addOption(new Option("--agent <agent>", "whose hook this is").choices(AGENTS))
    .addOption(
      new Option("--ask <when>", "when to ask for the outcome; after the answer unless given").choices(WAYS_OF_ASKING),
    )
    .addOption(new Option("--background").hideHelp())
    .action(({ background, ...flags }: HookFlags & { background?: boolean }) =>
      background ? runErrand(JSON.parse(process.env[ERRAND_VARIABLE] ?? "")) : handleHook(flags),
    );
}
