import type { Command } from "commander";
import { defineDeltas } from "./deltas";
import { defineExport } from "./export";
import { defineImport } from "./import";
import { defineRun } from "./run";
import { defineControls } from "./server";
import { defineTriggers } from "./triggers";

export function define(command: Command): void {
  command.enablePositionalOptions();
  defineTriggers(command.command("triggers"));
  defineImport(command.command("import"));
  defineDeltas(command.command("deltas"));
  defineExport(command.command("export"));
  defineControls(command);
  defineRun(command);
}
