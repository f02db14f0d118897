import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { lstat, rm } from "node:fs/promises";
import { Argument, type Command, Option } from "commander";
import { createPatch } from "diff";
import { AGENTS, type Agent, connectionFileOf, SETUPS, stateFolderOf } from "@/lib/agents/clients/setups";
import { type Check, checkAgent } from "@/lib/agents/connect/check";
import { managedSettings } from "@/lib/agents/connect/managed";
import { type Change, type Goal, planChanges } from "@/lib/agents/connect/plan";
import { readConnection } from "@/lib/agents/machine/connection";
import { replaceFile } from "@/lib/agents/machine/files";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { AppError, isAppError } from "@/lib/common/errors";
import { dataDir } from "@/lib/common/settings/paths";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import type { WayOfAsking } from "@/lib/runs/record";

interface Options {
  ask?: WayOfAsking;
  code?: string;
  check?: boolean;
  dryRun?: boolean;
  remove?: boolean;
  managed?: boolean;
  instruction?: boolean;
  json?: boolean;
}

const PATIENCE_MS = 10_000;

/** A refused key would leave the hook silent for ever, so it stops the setup. A server that is away does not. */
async function announce(server: Server, agent: Agent, { connection }: Goal): Promise<void> {
  const noKey = new AppError(
    "unauthenticated",
    `There is no key. Copy the line from ${server.url}/connect, or set SKILLGAUGE_KEY to a reporter key.`,
  );
  try {
    await callApi(server, "/machines", {
      json: { id: connection.machine, agent: SETUPS[agent].agent },
      timeoutMs: PATIENCE_MS,
    });
  } catch (error) {
    if (!isAppError(error) || error.kind !== "unavailable") throw server.key ? error : noKey;
    if (connection.url && !server.key) throw noKey;
    note(`${error.message} Runs will wait on disk until it answers.`);
  }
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

/** Connecting again keeps the machine's id and its way of asking. */
async function goalOf(agent: Agent, options: Options): Promise<Goal> {
  const [before, { title, ways }] = [readConnection(connectionFileOf(agent)), SETUPS[agent]];
  const ask = options.instruction
    ? "instruction"
    : (options.ask ?? (before?.ask === "instruction" ? undefined : before?.ask) ?? "before");
  if (!ways.includes(ask))
    throw new AppError("invalid", `${title} can be connected only with --ask ${ways.join(" or ")}.`);
  const found = await findServer("reporter");
  const [url, key] = [process.env.SKILLGAUGE_URL, process.env.SKILLGAUGE_KEY].map(
    (value) => value?.trim() || undefined,
  );
  const server = found.isSaved ? { url: found.url, key: found.key } : { url, key };
  return { ask, connection: { ...server, dataDir: dataDir(), machine: before?.machine ?? randomUUID() } };
}

async function check(agents: Agent[], json?: boolean): Promise<void> {
  if (agents.length === 0)
    throw new AppError("not_found", "No agent on this machine is connected. Run `skillgauge connect AGENT`.");
  const found: { agent: Agent; checks: Check[] }[] = [];
  for (const agent of agents) found.push({ agent, checks: await checkAgent(agent) });
  const ok = found.every(({ checks }) => checks.every((one) => one.ok));
  if (!ok) answerNo();
  if (json) return printJson({ ok, agents: found });
  for (const { agent, checks } of found)
    print(
      plain(
        [
          SETUPS[agent].title,
          ...checks.map((one) => `  ${one.ok ? "ok   " : "wrong"} ${one.check}: ${one.detail}`),
        ].join("\n"),
      ),
    );
}

async function connect(agent: Agent | undefined, options: Options): Promise<void> {
  if (options.check)
    return check(agent ? [agent] : AGENTS.filter((one) => existsSync(stateFolderOf(one))), options.json);
  if (!agent) throw new AppError("invalid", `Name the agent: ${AGENTS.join(", ")}.`);
  if (options.managed) {
    const files = managedSettings(agent, (await findServer("reporter")).url, options.ask ?? "before");
    if (options.json) return printJson({ files });
    for (const { file, hint, text } of files) print(plain(`# ${file}\n# ${hint}\n${text}\n`));
    return;
  }
  let goal = options.remove ? undefined : await goalOf(agent, options);
  // Before the code is spent, so that settings which cannot be read do not waste it.
  let changes = await planChanges(agent, goal);
  if (options.code) {
    const { url } = await findServer("reporter");
    const { key } = await callApi<{ key: string }>({ url, key: undefined }, "/machines/keys", {
      json: { code: options.code },
      timeoutMs: PATIENCE_MS,
    });
    Object.assign(process.env, { SKILLGAUGE_URL: url, SKILLGAUGE_KEY: key });
    goal = await goalOf(agent, options);
    changes = await planChanges(agent, goal);
  }
  const server = goal && !options.dryRun ? await findServer("reporter") : undefined;
  if (server && goal) await announce(server, agent, goal);
  if (!options.dryRun) for (const change of changes) await apply(change);
  if (options.remove && !options.dryRun) await rm(stateFolderOf(agent), { recursive: true, force: true });
  const shown = changes.map((change) => ({ file: change.file, diff: diffOf(change) }));
  if (options.json) printJson({ agent, machine: goal?.connection.machine, applied: !options.dryRun, changes: shown });
  else if (changes.length === 0) print("Nothing to change.");
  else for (const { file, diff } of shown) print(plain(options.dryRun ? diff : `Changed ${file}`));
  if (options.dryRun) note("Nothing was written.");
  if (server)
    note(
      `${SETUPS[agent].nextStep} ${server.url}/connect shows this machine as ${goal?.connection.machine?.slice(0, 8)}, and confirms its first run.`,
    );
}

export function define(command: Command): void {
  command
    .addArgument(new Argument("[agent]", "the agent to set up").choices(AGENTS))
    .addOption(
      new Option("--ask <when>", "ask for a run's outcome before the answer (the default), after it, or never")
        .choices(["before", "after", "never"])
        .conflicts("instruction"),
    )
    .addOption(
      new Option("--code <code>", "get a key with a one-time code from the Connect page").conflicts([
        "dryRun",
        "remove",
        "managed",
      ]),
    )
    .option("--check", "say what is wrong with this machine's connections, if anything")
    .option("--dry-run", "show the changes to its settings, and make none")
    .option("--remove", "take Skillgauge out of its settings again")
    .option("--instruction", "add an instruction instead of a hook, where hooks are off or missing")
    .addOption(
      new Option("--managed", "print settings to hand out across a company").conflicts(["remove", "instruction"]),
    )
    .option("--json", "print the result as JSON")
    .action(connect);
}
