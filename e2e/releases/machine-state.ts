import { rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse as parseToml } from "smol-toml";
import { Outbox } from "@/lib/agents/machine/outbox";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { awayServer } from "../agents/support";
import { ADMIN_KEY, scratchFolder, startServer, type TestServer } from "../support/server";
import { AGENTS, commandOn, type Files, takeFiles } from "./agent-settings";
import { agentOn, SKILLS_FOLDERS } from "./played-agents";

// Kept files name these, so none may change.
export const DEPLOYMENT = "sample-team";
export const SYNCED = "sample-synced";
export const BLOCKED = "sample-blocked";
export const QUEUED = "sample-queued";

/** Makes the deployment install one skill, and block another. */
export async function publish(server: TestServer, skills: Record<string, Files>) {
  const folder = scratchFolder();
  for (const [name, files] of Object.entries(skills)) writeFiles(path.join(folder, name), files);
  const imported = await server.cli(["import", folder, "--owner", "sample"]);
  rmSync(folder, { recursive: true });
  const exceptions = [{ action: "block", skill: `sample/${BLOCKED}`, version: "all", reason: "Sample: not wanted." }];
  const json = { minQuality: 0.6, feed: "admitted", enforce: "block", exceptions };
  const { status, body } = await server.api(`/deployments/${DEPLOYMENT}`, { method: "PUT", json });
  if (status !== 200) throw new Error(`${imported.stderr}${body.detail}`);
}

/** By agent, a home that follows the deployment, and has the blocked skill among the user's own. */
export async function writtenBySync(): Promise<Record<string, Files>> {
  const server = await startServer();
  try {
    const skills = Object.fromEntries([SYNCED, BLOCKED].map((name) => [name, goodSkill({ name })]));
    await publish(server, skills);
    const written = {};
    for (const agent of AGENTS) {
      const machine = { home: scratchFolder(), url: server.url, key: ADMIN_KEY };
      writeFiles(path.join(machine.home, SKILLS_FOLDERS[agent], BLOCKED), skills[BLOCKED]);
      await commandOn(machine, "connect", agent, "--deployment", DEPLOYMENT);
      written[agent] = takeFiles(machine);
    }
    return written;
  } finally {
    await server.stop();
  }
}

/** A hook leaves the queueing to a process in the background. */
async function untilQueued(home: string, parcels: number) {
  const outbox = new Outbox(path.join(home, ".claude/skillgauge/outbox"));
  for (let tries = 0; (await outbox.waiting()).length < parcels; tries++) {
    if (tries === 600) throw new Error(`Fewer than ${parcels} parcels were queued.`);
    await sleep(100);
  }
}

/** A home in which a use and its report wait for a server that is away. */
export async function queuedOffline(): Promise<Files> {
  const away = await awayServer("drops");
  try {
    const machine = { home: scratchFolder(), url: away.url, key: "sample-key" };
    await commandOn(machine, "connect", "claude");
    const agent = agentOn(machine, "claude");
    const execution = await agent.load(QUEUED);
    await untilQueued(machine.home, 1);
    await agent.report({ execution, success: true, rating: 4, reason: "Sample: it worked." });
    await untilQueued(machine.home, 2);
    return takeFiles(machine);
  } finally {
    away.close();
  }
}

/** By agent, the hooks that `connect --managed` gives an administrator to hand out. */
export async function managedHooks() {
  const machine = { home: scratchFolder(), url: "https://sample.invalid", key: "sample-key" };
  const hooks = {};
  for (const [agent, parse] of Object.entries({ claude: JSON.parse, codex: parseToml })) {
    const printed = await commandOn(machine, "connect", agent, "--managed", "--deployment", DEPLOYMENT, "--json");
    hooks[agent] = parse(JSON.parse(printed).files[0].text).hooks;
  }
  rmSync(machine.home, { recursive: true });
  return hooks;
}
