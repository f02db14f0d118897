import path from "node:path";
import { pathToFileURL } from "node:url";
import { type HookFlags, handleHook } from "@/lib/agents/clients/handle-hook";
import { allInStep } from "@/lib/agents/clients/sync-all";
import { printSynced } from "@/lib/agents/sync/report";

/** A hook's flags, or undefined for anything else, which the whole command then deals with. */
function hookFlags([name, ...args]: string[]): HookFlags | undefined {
  const flags: Record<string, string | undefined> = {};
  for (let at = 0; at < args.length; at += 2) {
    const flag = /^--(connection|agent|ask|deployment)$/.exec(args[at] ?? "")?.[1];
    if (!flag) return undefined;
    flags[flag] = args[at + 1];
  }
  return name === "hook" ? flags : undefined;
}

// Built as one small CommonJS file, which starts fastest: an agent waits for its hook at every prompt.
const args = process.argv.slice(2);
const flags = hookFlags(args);
process.env.SKILLGAUGE_ROOT ??= __dirname;
void launch();

async function launch(): Promise<void> {
  if (flags) return handleHook(flags);
  const inStep = /^sync( --json)?$/.test(args.join(" ")) && (await allInStep().catch(() => undefined));
  if (inStep) return printSynced(inStep, { json: args.includes("--json") });
  await (await import(pathToFileURL(path.join(__dirname, "main.js")).href)).main(args);
}
