import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { parse as parseToml } from "smol-toml";
import { describe, expect, onTestFinished, test } from "vitest";
import { ClaudeSession, CodexSession } from "@/lib/runs/transcripts/testing/sessions";
import { agentServer, overStdio } from "../agents/support";
import { isolatedEnv, runCli, scratchFolder } from "../support/server";
import { envOn, filesIn, install } from "./agent-settings";
import { keptJson, RELEASES } from "./releases";

const world = agentServer();

const SETTINGS = {
  claude: (files) => ({
    hooks: JSON.parse(files[".claude/settings.json"]).hooks,
    server: JSON.parse(files[".claude.json"]).mcpServers.skillgauge,
  }),
  codex: (files) => ({
    hooks: JSON.parse(files[".codex/hooks.json"]).hooks,
    server: parseToml(files[".codex/config.toml"]).mcp_servers.skillgauge,
  }),
};

describe.each(RELEASES)("what release %s installed", (release) => {
  const written = keptJson(release, "connect");

  async function machineWith(way: string) {
    const machine = { home: scratchFolder(), url: world.server.url, key: await world.newKey() };
    onTestFinished(() => rmSync(machine.home, { recursive: true, maxRetries: 5 }));
    install(written[way], machine);
    return machine;
  }

  test.each(["claude", "codex"])("for %s still opens a run by hook and closes it by MCP", async (agent) => {
    const { home } = await machineWith(agent);
    const { hooks, server } = SETTINGS[agent](filesIn(home));
    const skill = `kept-${agent}-${release}`;
    const transcript = path.join(home, "session.jsonl");
    const session = agent === "claude" ? new ClaudeSession() : new CodexSession();
    writeFileSync(transcript, String(session.prompt().skill(skill).answer()));
    const env = { HOME: home, SKILLGAUGE_WAIT_MS: "30000" };
    const hook = promisify(execFile)("sh", ["-c", hooks.Stop[0].hooks[0].command], { env: isolatedEnv(env) });
    hook.child.stdin.end(JSON.stringify({ hook_event_name: "Stop", transcript_path: transcript }));
    const [, execution] = /execution "([^"]+)"/.exec(JSON.parse((await hook).stdout).reason);

    const { client, call } = await overStdio(server, env);
    onTestFinished(() => client.close());
    expect(await call("report_execution", { execution, success: true, rating: 4 })).toMatchObject({ success: true });
    await expect.poll(() => world.runsOf(skill), { timeout: 60_000 }).toMatchObject([{ success: true, rating: 4 }]);
  });

  test.each(Object.keys(written))("by `connect %s` is not doubled by another, and can be removed", async (way) => {
    const [upgraded, fresh] = [await machineWith(way), await machineWith(way)];
    const connect = async (machine, ...args: string[]) => {
      expect(await runCli(["connect", ...args], { env: envOn(machine) })).toMatchObject({ code: 0 });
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
