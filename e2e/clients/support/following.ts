import { readdirSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { today } from "@/lib/common/days";
import { isDrawn } from "@/lib/gate/staging/draw";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { CLIENTS, type ClientName } from "./clients";
import { ANSWER, clientWorld } from "./world";

const CLOCK = new URL("../../support/days-ahead.mjs", import.meta.url).href;
const skill = (name: string, body = "FIRST") => goodSkill({ name, extra: `${body}_BODY_OF_${name}` });

/** What every real client must do once it follows a deployment, judged by what the model was sent. */
export function testFollowing(name: ClientName) {
  const [world, client] = [clientWorld(name), CLIENTS[name]];
  let laptop: ReturnType<typeof world.laptop>;
  const ownSkills = ["of-user", "of-project", ...(client.installPlugin ? ["kit:of-plugin"] : [])];

  async function publish(skillName: string, body?: string) {
    const folder = path.join(laptop.home, "source", skillName);
    writeFiles(folder, skill(skillName, body));
    expect((await world.server.cli(["import", folder, "--owner", "acme"])).code).toBe(0);
  }
  const ban = (id: string) =>
    world.server.api("/deployments/team/exceptions", {
      json: { action: "block", skill: `acme/${id}`, version: "all", reason: "Not wanted" },
    });
  async function sentFor(prompt: string, options = {}) {
    const earlier = world.model.heard.length;
    const { stdout } = await laptop.ask(prompt, { ...options, env: { SKILLGAUGE_WAIT_MS: "5000" } });
    return {
      stdout,
      sent: world.model.heard
        .slice(earlier)
        .map(({ raw }) => raw)
        .join(),
    };
  }
  const typed = (skillName: string) => {
    const { prompt, ...options } = client.typed(skillName, "TASK typed");
    return sentFor(prompt, options);
  };

  beforeAll(async () => {
    laptop = world.laptop();
    writeFiles(path.join(laptop.skillsFolder, "of-user"), skill("of-user"));
    writeFiles(path.join(laptop.cwd, client.projectSkills, "of-project"), skill("of-project"));
    writeFiles(path.join(laptop.home, "market/kit/skills/of-plugin"), skill("of-plugin"));
    await client.installPlugin?.(laptop);
    await world.server.api("/deployments/team", {
      method: "PUT",
      json: { minQuality: 0.6, feed: "admitted", enforce: "block" },
    });
    await world.connect(laptop, "--deployment team");
  });

  test("an admitted skill, and then its update, arrive when a conversation starts", async () => {
    await publish("served");
    expect((await sentFor("TASK load served")).sent).toContain("FIRST_BODY_OF_served");
    await publish("served", "SECOND");
    const { sent } = await sentFor("TASK load served");
    expect([sent.includes("SECOND_BODY_OF_served"), sent.includes("FIRST_BODY_OF_served")]).toEqual([true, false]);
  });

  test("a ban stops the user's, the project's and a plugin's copy, called or typed, from the first conversation on", async () => {
    if (client.installPlugin) expect((await typed("kit:of-plugin")).sent).toContain("BODY_OF_of-plugin");
    for (const id of ["of-user", "of-project", "of-plugin"]) {
      await publish(id);
      await ban(id);
    }
    for (const held of ownSkills) expect((await typed(held)).sent, held).not.toContain("BODY_OF");
    const { stdout, sent } = await sentFor(`TASK load ${name === "claude" ? "kit:of-plugin" : "of-user"}`);
    expect([stdout, sent.includes("BODY_OF"), sent.includes("of-project")]).toEqual([`${ANSWER}\n`, false, false]);
  });

  test("with the server away the last policy holds", async () => {
    const { url } = world.server;
    await world.server.kill("SIGTERM");
    expect((await sentFor("TASK load served")).sent).toContain("SECOND_BODY_OF_served");
    expect((await sentFor("TASK load of-user")).sent).not.toContain("BODY_OF");
    await world.restart(url);
  });

  test("two versions reach it on different days, its runs carry them, and a rollback reaches it", async () => {
    const { url } = world.server;
    const api = (route: string, call = {}) => world.server.api(route, call);
    await api("/deployments/team", { method: "PUT", json: { minQuality: 0.6, rolloutShare: 0.5 } });
    for (const body of ["PROVEN", "TRIED"]) await publish("staged", body);
    const [rollout] = (await api("/deployments/team/rollouts")).body.rollouts;
    const machine = (await api("/machines")).body.machines[0].id;
    const bodyLoaded = async () => /([A-Z]+)_BODY_OF_staged/.exec((await sentFor("TASK load staged")).sent)?.[1];
    let ahead = 0;
    async function waitForDay(drawn: boolean) {
      const before = ahead;
      while (isDrawn(rollout, { machine, day: today() + ahead }) !== drawn) ahead++;
      if (ahead === before) return;
      await world.server.kill("SIGTERM");
      await world.restart(url, { NODE_OPTIONS: `--import=${CLOCK}`, DAYS_AHEAD: String(ahead) });
    }
    for (const [drawn, body, version] of [
      [false, "PROVEN", rollout.against],
      [true, "TRIED", rollout.version],
    ]) {
      await waitForDay(drawn);
      expect(await bodyLoaded()).toBe(body);
      const versions = async () => (await world.runsOf("staged")).map((run) => [run.machine, run.version]);
      await expect.poll(versions, { timeout: 30_000, interval: 1000 }).toContainEqual([machine, version]);
    }
    await api(`/deployments/team/rollouts/${rollout.id}/decision`, { json: { action: "roll_back", reason: "Worse" } });
    expect(await bodyLoaded()).toBe("PROVEN");
    await ban("staged");
  });

  test("a banned skill that sync installed is removed, and --remove turns the others on again", async () => {
    await ban("served");
    expect((await typed("served")).sent).not.toContain("BODY_OF");
    expect((await sentFor("TASK load served")).sent).not.toContain("BODY_OF");
    expect(readdirSync(laptop.skillsFolder)).toEqual(["of-user"]);
    expect(await laptop.run("skillgauge", ["connect", name, "--remove"])).toMatchObject({ code: 0 });
    expect((await typed("of-project")).sent).toContain("BODY_OF_of-project");
  });
}
