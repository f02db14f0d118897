import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { KEY_PLACEHOLDER, telemetryEnv } from "@/lib/agents/settings/snippets";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { CLIENTS, type ClientName } from "./clients";
import { OUTPUT_TOKENS } from "./wire";
import { ANSWER, clientWorld, QUESTION } from "./world";

const SKILLS = ["by-tool", "by-hand", "by-subagent", "asks-first", "unasked", "while-away"];

/** What every real client must do once it is connected. */
export function testReporting(name: ClientName) {
  const world = clientWorld(name);
  let [laptop, plain, env] = [];
  const versions = {};

  beforeAll(async () => {
    laptop = world.laptop();
    for (const skill of SKILLS) writeFiles(path.join(laptop.skillsFolder, skill), goodSkill({ name: skill }));
    expect((await world.server.cli(["import", laptop.skillsFolder, "--owner", "acme"])).code).toBe(0);
    for (const skill of SKILLS)
      versions[skill] = (await world.server.api(`/skills/acme/${skill}`)).body.versions[0].digest;
    plain = await laptop.ask("TASK load by-tool");
    await world.connect(laptop);
    const telemetry = JSON.stringify({ ...telemetryEnv(world.server.url), OTEL_LOGS_EXPORT_INTERVAL: "200" });
    env = JSON.parse(telemetry.replace(KEY_PLACEHOLDER, world.saved(laptop).key));
  });

  const oneRatedRun = (skill: string, invoked_by: string, requests: number) => [
    {
      success: "t",
      rating: "4",
      decided_by: "agent",
      asked: "before",
      version: versions[skill],
      invoked_by,
      machine: expect.any(String),
      output_tokens: String(requests * OUTPUT_TOKENS),
      inherited_tokens: expect.any(String),
    },
  ];

  test("a tool call gives one rated run of the imported version, and the same output", async () => {
    expect(plain).toMatchObject({ code: 0, stdout: `${ANSWER}\n` });
    expect(await laptop.ask("TASK load by-tool", { env })).toMatchObject({ code: 0, stdout: plain.stdout });
    await expect.poll(() => world.runsOf("by-tool")).toMatchObject(oneRatedRun("by-tool", "model", 3));
  });

  test("so does a typed skill", async () => {
    const { prompt, ...options } = CLIENTS[name].typed("by-hand", "TASK typed");
    expect(await laptop.ask(prompt, { ...options, env })).toMatchObject({ code: 0, stdout: plain.stdout });
    await expect.poll(() => world.runsOf("by-hand")).toMatchObject(oneRatedRun("by-hand", "user", 2));
  });

  test("so does a subagent's use", async () => {
    expect(await laptop.ask("TASK delegate by-subagent", { env })).toMatchObject({ code: 0, stdout: plain.stdout });
    await expect.poll(() => world.runsOf("by-subagent")).toMatchObject(oneRatedRun("by-subagent", "model", 3));
  });

  test("a skill that first asks the user is reminded of, and its later work joins it", async () => {
    expect((await laptop.ask("TASK ask asks-first")).stdout).toBe(`${QUESTION}\n`);
    expect((await laptop.ask("TASK finish", { resume: true })).stdout).toBe(plain.stdout);
    expect(world.model.heard.at(-1).raw).toContain("has no outcome yet");
    await expect.poll(() => world.runsOf("asks-first")).toMatchObject(oneRatedRun("asks-first", "model", 3));
  });

  test("an outcome outlives a server that is away", async () => {
    const { url } = world.server;
    await world.server.kill("SIGTERM");
    expect(await laptop.ask("TASK load while-away")).toMatchObject({ code: 0, stdout: plain.stdout });
    const down = await laptop.run("skillgauge", ["connect", "--check"]);
    expect(down).toMatchObject({ code: 1, stdout: expect.stringContaining("waiting on disk") });
    await world.restart(url);
    expect(await laptop.run("skillgauge", ["connect", "--check"])).toMatchObject({ code: 0 });
    await expect.poll(() => world.runsOf("while-away")).toMatchObject(oneRatedRun("while-away", "model", 3));
  });

  test("a headless run is never sent back, and a use that nobody is asked about still arrives", async () => {
    const ask = name === "opencode" ? "never" : "after";
    expect(await laptop.run("skillgauge", ["connect", name, "--ask", ask])).toMatchObject({ code: 0 });
    expect(await laptop.ask("TASK load unasked")).toMatchObject({ code: 0, stdout: plain.stdout });
    expect(world.model.heard.at(-1).raw).not.toMatch(/use-[0-9a-f]{24}/);
    await expect
      .poll(() => world.runsOf("unasked"))
      .toMatchObject([{ success: null, version: versions.unasked, output_tokens: String(2 * OUTPUT_TOKENS) }]);
    for (const skill of SKILLS) expect(await world.runsOf(skill), skill).toHaveLength(1);
  });
}
