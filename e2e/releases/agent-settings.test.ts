import { chmodSync, rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PATIENT, write } from "../agents/played-agent";
import { agentServer, awayServer } from "../agents/support";
import { BIN, scratchFolder } from "../support/server";
import { commandOn, envOn, type Files, filesIn, install } from "./agent-settings";
import { BLOCKED, publish, QUEUED, SYNCED } from "./machine-state";
import { agentOn, SKILLS_FOLDERS } from "./played-agents";
import { keptJson, RELEASES, releasesSince } from "./releases";

const world = agentServer();

async function machineWith(files: Files, url = world.server.url) {
  const machine = { home: scratchFolder(), url, key: await world.newKey() };
  onTestFinished(() => rmSync(machine.home, { recursive: true, maxRetries: 5 }));
  install(files, machine);
  return machine;
}

const under = (folder: string, files: Files): Files =>
  Object.fromEntries(
    Object.entries(files).flatMap(([name, text]) =>
      name.startsWith(`${folder}/`) ? [[name.slice(folder.length + 1), text]] : [],
    ),
  );

describe.each(RELEASES)("what release %s installed", (release) => {
  const written = keptJson(release, "connect");
  const hooked = Object.keys(written).filter((way) => !way.includes("--instruction"));

  test.each(hooked)("by `connect %s` still opens a run, and asks for its outcome as it did", async (way) => {
    const [name, , ask = release === "0.1.0" ? "after" : "before"] = way.split(" ");
    const agent = agentOn(await machineWith(written[way]), name);
    const skill = `kept-${name}-${ask}-${release}`;
    const execution = await (ask === "after" ? agent.answer(skill) : agent.load(skill));
    if (ask === "never") expect(execution).toBeUndefined();
    else expect(await agent.report({ execution, success: true, rating: 4 })).toMatchObject({ success: true });
    const run = ask === "never" ? { success: null } : { id: execution, success: true, rating: 4 };
    await expect.poll(() => world.runsOf(skill), PATIENT).toMatchObject([run]);
  });

  test.each(Object.keys(written))("by `connect %s` is not doubled by another, and can be removed", async (way) => {
    const [upgraded, fresh] = [await machineWith(written[way]), await machineWith(written[way])];
    const connect = async (machine, ...args: string[]) => {
      await commandOn(machine, "connect", ...args);
      return JSON.stringify(filesIn(machine.home))
        .replaceAll(machine.home, "~")
        .replaceAll(machine.key, "key")
        .replace(/[0-9a-f-]{36}/g, "machine");
    };
    const args = way.split(" ");
    expect(await connect(fresh, args[0], "--remove")).toBe("{}");
    expect(await connect(upgraded, ...args)).toBe(await connect(fresh, ...args));
  });
});

describe.each(releasesSince("0.2.0"))("what release %s left on a machine", (release) => {
  const following = keptJson(release, "following");
  const skillOf = (agent: string, name: string) => under(`${SKILLS_FOLDERS[agent]}/${name}`, following[agent]);

  async function publishNewer() {
    const old = skillOf("claude", SYNCED);
    const newer = { ...old, "SKILL.md": `${old["SKILL.md"]}\nNewer than ${release}.\n` };
    await publish(world.server, { [SYNCED]: newer, [BLOCKED]: skillOf("claude", BLOCKED) });
    return newer;
  }

  test.each(Object.keys(following))("holds %s to its last policy while the server is away", async (name) => {
    const away = await awayServer("drops");
    onTestFinished(away.close);
    const agent = agentOn(await machineWith(following[name], away.url), name);
    expect([await agent.refuses(BLOCKED), await agent.refuses(SYNCED)]).toEqual([true, false]);
  });

  test.each(Object.keys(following))("lets sync update its own skills for %s, and undo all it did", async (name) => {
    const [newer, machine] = [await publishNewer(), await machineWith(following[name])];
    const { agents } = JSON.parse(await commandOn(machine, "sync", "--json"));
    expect(agents.map(({ changes }) => changes)).toEqual([[{ action: "update", name: SYNCED }]]);
    expect(filesIn(path.join(machine.home, SKILLS_FOLDERS[name], SYNCED))).toEqual(newer);
    await commandOn(machine, "connect", name, "--remove");
    const own = Object.entries(following[name]).filter(([file]) => file.includes(`/${BLOCKED}/`));
    expect(filesIn(machine.home)).toEqual(Object.fromEntries(own));
  });

  test.each(Object.entries(keptJson(release, "managed")))("as managed hooks still syncs %s", async (name, hooks) => {
    const [newer, machine] = [await publishNewer(), await machineWith({})];
    const command = write(path.join(machine.home, "bin/skillgauge"), `exec "${process.execPath}" "${BIN}" "$@"`);
    chmodSync(command, 0o755);
    const env = { ...envOn(machine), PATH: `${path.dirname(command)}${path.delimiter}${process.env.PATH}` };
    const agent = agentOn(machine, name, { hooks, env });
    await agent.fire("SessionStart");
    await expect.poll(() => under(`${SKILLS_FOLDERS[name]}/${SYNCED}`, filesIn(machine.home)), PATIENT).toEqual(newer);
    const execution = await agent.load(`managed-${name}-${release}`);
    await expect.poll(() => world.runsOf(`managed-${name}-${release}`), PATIENT).toMatchObject([{ id: execution }]);
  });

  test("in its outbox is sent with the next turn", async () => {
    const queued = keptJson(release, "queued");
    await agentOn(await machineWith(queued), "claude").fire("Stop");
    const ownRuns = async () => (await world.runsOf(QUEUED)).filter(({ id }) => JSON.stringify(queued).includes(id));
    await expect.poll(ownRuns, PATIENT).toMatchObject([{ success: true, rating: 4, reason: "Sample: it worked." }]);
  });
});
