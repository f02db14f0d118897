import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { Argument, type Command, Option } from "commander";
import { createPatch } from "diff";
import { z } from "zod";
import { AGENTS, type Agent, connectionFileOf, followerOf, stateFolderOf } from "@/lib/agents/clients/followers";
import { SETUPS } from "@/lib/agents/clients/setups";
import { type Check, checkAgent } from "@/lib/agents/connect/check";
import { managedSettings } from "@/lib/agents/connect/managed";
import { describeHeld, leaveServer, requireHeld, sendHeld } from "@/lib/agents/connect/move-queues";
import { type Goal, planChanges } from "@/lib/agents/connect/plan";
import { adoptConnection, type Connection, readConnection } from "@/lib/agents/machine/connection";
import { Outbox } from "@/lib/agents/machine/outbox";
import type { Change } from "@/lib/agents/settings/changes";
import { applyChange } from "@/lib/agents/settings/changes";
import { describeSync } from "@/lib/agents/sync/report";
import { type Follower, readState } from "@/lib/agents/sync/state";
import { stopFollowing, syncAgent } from "@/lib/agents/sync/sync";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { AppError, isAppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { dataDir } from "@/lib/common/settings/paths";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { plural, withoutEndSlashes } from "@/lib/common/text";
import { nameSchema } from "@/lib/gate/deployments/policy-schema";
import type { WayOfAsking } from "@/lib/runs/record";

interface Options {
  ask?: WayOfAsking;
  code?: string;
  /** False stops following one. */
  deployment?: string | false;
  suggest?: boolean;
  sendHeld?: string;
  check?: boolean;
  dryRun?: boolean;
  remove?: boolean;
  managed?: boolean;
  instruction?: boolean;
  json?: boolean;
}

const PATIENCE_MS = 10_000;
const GOODBYE_MS = 2000;

/** A refused key would leave the hook silent for ever, so it stops the setup. A server that is away does not, and gives false. */
async function announce(server: Server, agent: Agent, { connection }: Goal): Promise<boolean> {
  const noKey = new AppError(
    "unauthenticated",
    `There is no key. Copy the line from ${server.url}/connect, or set SKILLGAUGE_KEY to a reporter key.`,
  );
  try {
    if (connection.deployment)
      await callApi(server, `/deployments/${connection.deployment}/assignment`, { timeoutMs: PATIENCE_MS });
    await callApi(server, "/machines", {
      json: { id: connection.machine, agent: SETUPS[agent].agent, following: connection.deployment !== undefined },
      timeoutMs: PATIENCE_MS,
    });
    return true;
  } catch (error) {
    if (!isAppError(error) || error.kind !== "unavailable") throw server.key ? error : noKey;
    if (connection.url && !server.key) throw noKey;
    note(`${error.message} Runs will wait on disk until it answers.`);
    return false;
  }
}

/** The server would forget a silent machine anyway, so one that is away does not stop a removal. */
async function sayGoodbye(file: string): Promise<void> {
  const machine = readConnection(file)?.machine && adoptConnection(file)?.machine;
  const outbox = new Outbox(path.join(path.dirname(file), "outbox"));
  if (machine) {
    await outbox.send(GOODBYE_MS).catch(() => {});
    await callApi(await findServer("reporter"), `/machines/${machine}`, {
      method: "DELETE",
      timeoutMs: GOODBYE_MS,
    }).catch(() => {});
  }
  const { length } = [await outbox.waiting(), ...(await outbox.held()).values()].flat();
  if (length > 0) note(`Deleting ${plural(length, "report")} that could not be sent.`);
}

/** With no lines of context, which could hold the user's other secrets. */
function diffOf({ file, before = "", after = "" }: Change): string {
  const hidden = (text: string): string => text.replace(/("key": ")[^"]+/g, "$1…");
  return createPatch(file, hidden(before), hidden(after), "", "", { context: 0 }).split("\n").slice(2).join("\n");
}

const bare = (url: string | undefined): string | undefined => url && withoutEndSlashes(url);

/** Where no server is named, an agent does not move to the one that another agent saved, or to none at all. */
async function stayWithServer(before: Connection | undefined): Promise<void> {
  if (!before?.url || !before.key || process.env.SKILLGAUGE_URL?.trim() || process.env.SKILLGAUGE_KEY?.trim()) return;
  const found = await findServer("reporter");
  if (found.isSaved ? bare(found.url) !== bare(before.url) : !found.key)
    Object.assign(process.env, { SKILLGAUGE_URL: before.url, SKILLGAUGE_KEY: before.key });
}

/** What sync did must be undone even where the connection is damaged, and no longer names the deployment. */
function followedSoFar(agent: Agent): Follower | undefined {
  const deployment = readState(stateFolderOf(agent)).assignment?.deployment;
  return followerOf(agent) ?? followerOf(agent, connectionFileOf(agent), { deployment, machine: "unknown" });
}

/** Connecting again keeps the machine's id, and whatever is not given anew. */
async function goalOf(agent: Agent, options: Options): Promise<Goal> {
  const [before, { title, ways }] = [readConnection(connectionFileOf(agent)), SETUPS[agent]];
  const ask = options.instruction
    ? "instruction"
    : (options.ask ?? (before?.ask === "instruction" ? undefined : before?.ask) ?? "before");
  if (!ways.includes(ask))
    throw new AppError("invalid", `${title} can be connected only with --ask ${ways.join(" or ")}.`);
  const given = options.deployment ?? before?.deployment;
  const deployment = given ? parse(z.object({ deployment: nameSchema }), { deployment: given }).deployment : undefined;
  if (deployment && ask === "instruction")
    throw new AppError("invalid", "Following a deployment takes hooks, so it cannot go with --instruction.");
  if (options.suggest && (!deployment || agent === "cursor"))
    throw new AppError("invalid", "--suggest needs --deployment, and an agent other than Cursor.");
  if (!options.code) await stayWithServer(before);
  const found = await findServer("reporter");
  const [url, key] = [process.env.SKILLGAUGE_URL, process.env.SKILLGAUGE_KEY].map(
    (value) => value?.trim() || undefined,
  );
  const server = found.isSaved ? { url: found.url, key: found.key } : { url, key };
  // Agreeing to send prompts to one server is not agreeing to send them to another.
  const hadAgreed = before?.suggest && bare(before.url) === bare(server.url);
  const suggest = (deployment && (options.suggest ?? hadAgreed)) || undefined;
  return {
    ask,
    connection: { ...server, dataDir: dataDir(), machine: before?.machine ?? randomUUID(), deployment, suggest },
  };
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
    const files = managedSettings(
      agent,
      (await findServer("reporter")).url,
      options.ask ?? "before",
      options.deployment || undefined,
    );
    if (options.json) return printJson({ files });
    for (const { file, hint, text } of files) print(plain(`# ${file}\n# ${hint}\n${text}\n`));
    return;
  }
  let goal = options.remove ? undefined : await goalOf(agent, options);
  // Before the code is spent, so that settings which cannot be read do not waste it.
  let changes = await planChanges(agent, goal);
  if (options.sendHeld) await requireHeld(agent, options.sendHeld);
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
  if (server && goal) await leaveServer(agent, goal.connection, await announce(server, agent, goal));
  const { dryRun } = options;
  const [file, setup, how] = [connectionFileOf(agent), SETUPS[agent], { cwd: process.cwd(), dryRun }];
  const [followed, follower] = [followedSoFar(agent), goal && followerOf(agent, file, goal.connection)];
  let synced = followed && !follower ? await stopFollowing(followed, setup, how) : undefined;
  if (options.remove && !dryRun) await sayGoodbye(file);
  // Planned again, since leaving a deployment has changed the same files.
  if (!dryRun) for (const change of await planChanges(agent, goal)) await applyChange(change);
  if (server && goal) await sendHeld(agent, goal.connection, options.sendHeld);
  if (follower) synced = await syncAgent(follower, setup, how);
  if (options.remove && !dryRun) await rm(stateFolderOf(agent), { recursive: true, force: true, maxRetries: 3 });
  const shown = changes.map((change) => ({ file: change.file, diff: diffOf(change) }));
  if (options.json)
    printJson({ agent, machine: goal?.connection.machine, applied: !options.dryRun, changes: shown, sync: synced });
  else if (changes.length === 0 && !synced) print("Nothing to change.");
  else for (const { file, diff } of shown) print(plain(options.dryRun ? diff : `Changed ${file}`));
  if (synced && !options.json) print(describeSync(synced, dryRun, follower ? "following" : "leaving"));
  if (options.dryRun) note("Nothing was written.");
  if (synced?.problems.length) {
    answerNo();
    if (server && follower) note("It is connected, but not in step. Mend the cause, then run `skillgauge sync`.");
  }
  if (!server) return;
  for (const line of await describeHeld(agent)) note(line);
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
    .addOption(
      new Option("--deployment <name>", "also install that deployment's skills, and follow its policy").conflicts(
        "remove",
      ),
    )
    .option("--no-deployment", "stop following one, and take its skills out")
    .option(
      "--suggest",
      "send prompts, with secrets masked, to be told of a fitting skill, if the deployment allows it",
    )
    .option("--no-suggest", "stop sending prompts")
    .addOption(
      new Option("--send-held <url>", "send this server the runs that are held for that address").conflicts([
        "check",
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
