import { lstat, rm } from "node:fs/promises";
import { Argument, type Command, Option } from "commander";
import { createPatch } from "diff";
import { replaceFile } from "@/lib/agents/machine/files";
import { AGENTS, type Agent, type Change, planChanges, stateFolderOf } from "@/lib/agents/machine/plan";
import { managedSettings } from "@/lib/agents/setup/snippets";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { AppError, isAppError } from "@/lib/common/errors";
import { note, plain, print, printJson } from "@/lib/common/terminal";

interface Options {
  dryRun?: boolean;
  remove?: boolean;
  managed?: boolean;
  instruction?: boolean;
  json?: boolean;
}

const NEXT_STEP: Record<Agent, string> = {
  claude: "Restart Claude Code.",
  codex: "Restart Codex. It runs a new hook only once you have trusted it under /hooks.",
};

/** A refused key would leave the hook silent for ever, so it stops the setup. A server that is away does not. */
async function checkServer(server: Server): Promise<void> {
  try {
    await callApi(server, "/skills", { query: { limit: 1 }, timeoutMs: 5000 });
  } catch (error) {
    if (!isAppError(error) || error.kind !== "unavailable") throw error;
    note(`${error.message} Runs will wait on disk until it answers.`);
    if (!process.env.SKILLGAUGE_URL) return;
  }
  if (!server.key)
    throw new AppError(
      "unauthenticated",
      `Set SKILLGAUGE_KEY to a reporter key. Make one at ${server.url}/settings/keys`,
    );
}

async function apply({ file, after }: Change): Promise<void> {
  if (after !== undefined) await replaceFile(file, after);
  // Removing a link would leave the settings in the file that it points to.
  else if ((await lstat(file)).isSymbolicLink()) await replaceFile(file, file.endsWith(".json") ? "{}\n" : "");
  else await rm(file);
}

/** With no lines of context, which could hold the user's other secrets. */
function diffOf({ file, before = "", after = "" }: Change): string {
  const hidden = (text: string): string => text.replace(/("key": ")[^"]+/g, "$1…");
  return createPatch(file, hidden(before), hidden(after), "", "", { context: 0 }).split("\n").slice(2).join("\n");
}

async function connect(agent: Agent, options: Options): Promise<void> {
  if (options.managed) {
    const files = managedSettings(agent, (await findServer("reporter")).url);
    if (options.json) return printJson({ files });
    for (const { file, hint, text } of files) print(plain(`# ${file}\n# ${hint}\n${text}\n`));
    return;
  }
  const changes = await planChanges(agent, options.remove ? "remove" : options.instruction ? "instruction" : "hook");
  const server = options.remove || options.dryRun ? undefined : await findServer("reporter");
  if (server) await checkServer(server);
  if (!options.dryRun) for (const change of changes) await apply(change);
  if (options.remove && !options.dryRun) await rm(stateFolderOf(agent), { recursive: true, force: true });
  const shown = changes.map((change) => ({ file: change.file, diff: diffOf(change) }));
  if (options.json) printJson({ agent, applied: !options.dryRun, changes: shown });
  else if (changes.length === 0) print("Nothing to change.");
  else for (const { file, diff } of shown) print(plain(options.dryRun ? diff : `Changed ${file}`));
  if (options.dryRun) note("Nothing was written.");
  if (server) note(`${NEXT_STEP[agent]} After its next turn with a skill, ${server.url}/connect turns green.`);
}

export function define(command: Command): void {
  command
    .addArgument(new Argument("<agent>", "the agent to set up").choices(AGENTS))
    .option("--dry-run", "show the changes to its settings, and make none")
    .option("--remove", "take Skillgauge out of its settings again")
    .option("--instruction", "add an instruction instead of a hook, where hooks are off or missing")
    .addOption(
      new Option("--managed", "print settings to hand out across a company").conflicts(["remove", "instruction"]),
    )
    .option("--json", "print the result as JSON")
    .action(connect);
}
