import path from "node:path";
import { pathToFileURL } from "node:url";
import { type HookFlags, handleHook } from "@/lib/agents/clients/handle-hook";

/** A hook's flags, or undefined for anything else, which the whole command then deals with. */
function hookFlags([name, ...args]: string[]): HookFlags | undefined {
  const flags: Record<string, string | undefined> = {};
  for (let at = 0; at < args.length; at += 2) {
    const flag = /^--(connection|agent|ask)$/.exec(args[at] ?? "")?.[1];
    if (!flag) return undefined;
    flags[flag] = args[at + 1];
  }
  return name === "hook" ? flags : undefined;
}

// Built as one small CommonJS file, which starts fastest: an agent waits for its hook at every prompt.
const args = process.argv.slice(2);
const flags = hookFlags(args);
process.env.SKILLGAUGE_ROOT ??= __dirname;
if (flags) handleHook(flags);
else void import(pathToFileURL(path.join(__dirname, "main.js")).href).then(({ main }) => main(args));
