import { readFileSync } from "node:fs";
import path from "node:path";
import { Command, CommanderError } from "commander";
import { isAppError, messageOf } from "@/lib/common/errors";
import { packageRoot } from "@/lib/common/settings/paths";
import { note } from "@/lib/common/terminal";
import { SUBCOMMANDS } from "./subcommands";

function report(error: unknown): void {
  const isExpected = isAppError(error) || (error instanceof Error && "syscall" in error);
  note(`skillgauge: ${isExpected || !(error instanceof Error) ? messageOf(error) : error.stack}`);
}

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 2));
  const { version, description } = JSON.parse(readFileSync(path.join(packageRoot(), "package.json"), "utf8"));
  const program = new Command("skillgauge")
    .description(description)
    .version(version)
    .exitOverride()
    .enablePositionalOptions();
  const called = args[0] === "help" ? args[1] : args[0];
  try {
    for (const { name, summary, load } of SUBCOMMANDS) {
      const command = program.command(name).description(summary);
      if (name === called) (await load()).define(command);
    }
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) report(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
