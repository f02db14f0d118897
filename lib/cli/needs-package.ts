import type { Command } from "commander";
import { AppError } from "@/lib/common/errors";

/** Stands in, in the small client, for each subcommand that needs the server's own code. */
export function define(command: Command): void {
  command
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      throw new AppError(
        "unsupported",
        `This is the small client, which has no \`${command.name()}\`. Run it from a checkout or the whole package.`,
      );
    });
}
