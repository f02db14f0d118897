import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../support/server";
import { agentIn, PATIENT, write } from "./played-agent";
import { scratchHome } from "./support";

/** Takes any key, and keeps the skills of the runs that reach it. */
async function recordingServer() {
  const state = { isAway: false, skills: [], calls: [], url: "" };
  const server = createServer(async (request, reply) => {
    const { uses = [], skill } = JSON.parse((await text(request)) || "{}");
    if (state.isAway) return reply.writeHead(503).end();
    if (request.url.includes("/tools/")) state.calls.push(`${request.headers.authorization} ${request.url}`);
    state.skills.push(...uses.map((use) => use.skill), ...(skill ? [skill] : []));
    reply.end('{"rejected": [], "undecided": []}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}` });
}

/** Connected to a server that is now away, with a run of the hook's and one of `run` waiting for it. */
async function laptopWithQueue() {
  const [old, next, scratch] = [await recordingServer(), await recordingServer(), scratchHome()];
  const home = { ...scratch, SKILLGAUGE_DATA_DIR: path.join(scratch.HOME, "data") };
  const cli = (...args) => runCli(args, { env: home });
  const connect = ({ url }, key, ...flags) =>
    runCli(["connect", "claude", ...flags], { env: { ...home, SKILLGAUGE_URL: url, SKILLGAUGE_KEY: key } });
  // As the first release wrote them.
  const queue = (skill) =>
    write(path.join(home.CLAUDE_CONFIG_DIR, "skillgauge", "outbox", `1-${skill}.json`), JSON.stringify([{ skill }]));
  await connect(old, "old-key");
  old.isAway = true;
  queue("hooked");
  await cli("run", "--skill", "wrapped", "--", "true");
  async function sendAll() {
    await cli("run", "--skill", "later", "--", "true");
    return cli("connect", "--check");
  }
  return { old, next, home, cli, connect, queue, sendAll };
}

test("runs that wait for one server are held when the agent moves to another, and go when it moves back", async () => {
  const { old, next, connect, sendAll } = await laptopWithQueue();
  const moved = await connect(next, "new-key");
  const checked = await sendAll();
  expect(next.skills).toEqual(["later"]);
  expect(moved).toMatchObject({ code: 0, stderr: expect.stringContaining(`Holding 2 reports for ${old.url}`) });
  expect(checked.stdout).toContain(`--send-held '${old.url}'`);
  old.isAway = false;
  expect((await connect(old, "a-third-key")).stderr).not.toContain("Holding");
  await sendAll();
  expect(old.skills.sort()).toEqual(["hooked", "later", "wrapped"]);
});

test("an old server that answers gets its runs before the move", async () => {
  const { old, next, connect, sendAll } = await laptopWithQueue();
  old.isAway = false;
  expect((await connect(next, "new-key")).stderr).not.toContain("Holding");
  await sendAll();
  expect([old.skills.sort(), next.skills]).toEqual([["hooked", "wrapped"], ["later"]]);
});

test("a server that takes the old key at a new address gets the runs", async () => {
  const { next, connect, sendAll } = await laptopWithQueue();
  await connect(next, "old-key");
  await sendAll();
  expect(next.skills.sort()).toEqual(["hooked", "later", "wrapped"]);
});

test("a server that has not yet taken the old key gets them only when asked", async () => {
  const { old, next, connect, sendAll } = await laptopWithQueue();
  next.isAway = true;
  await connect(next, "old-key");
  next.isAway = false;
  expect((await connect(next, "new-key", "--send-held", "http://mistyped")).code).toBe(2);
  await sendAll();
  expect(next.skills).toEqual(["later"]);
  await connect(next, "new-key", "--send-held", old.url);
  expect(next.skills.sort()).toEqual(["hooked", "later", "wrapped"]);
});

test("--remove says that it deletes held runs", async () => {
  const { next, cli, connect } = await laptopWithQueue();
  await connect(next, "new-key");
  expect((await cli("connect", "claude", "--remove")).stderr).toContain("Deleting 1 report");
  expect(next.skills).toEqual([]);
});

test("an agent that was not restarted sends the new server's runs to the new server", async () => {
  const { old, next, home, connect, queue } = await laptopWithQueue();
  const { client, call } = await agentIn(home, "claude").mcp();
  onTestFinished(() => client.close());
  await connect(next, "new-key");
  old.isAway = false;
  queue("since-the-move");
  await call("rate_skill", { execution: "any", rating: 4 });
  await expect.poll(() => [...old.skills, ...next.skills], PATIENT).toContain("since-the-move");
  expect(old.skills).toEqual([]);
});

test("an agent that was not restarted keeps its key on the same server, and leaves its deployment with a move", async () => {
  const { old, next, home, connect } = await laptopWithQueue();
  old.isAway = false;
  await connect(old, "old-key", "--deployment", "team");
  const { client, call } = await agentIn(home, "claude").mcp();
  onTestFinished(() => client.close());
  const find = () => call("find_skills", { task: "x" }).catch(() => {});
  await connect(old, "fresh-key");
  await find();
  await connect(next, "new-key", "--no-deployment");
  await find();
  expect([old.calls, next.calls]).toEqual([
    ["Bearer old-key /api/v1/tools/find_skills?deployment=team"],
    ["Bearer new-key /api/v1/tools/find_skills"],
  ]);
});

test("runs that `run` queued for the new server are not given to the saved one", async () => {
  const [old, next, scratch] = [await recordingServer(), await recordingServer(), scratchHome()];
  const home = { ...scratch, SKILLGAUGE_DATA_DIR: path.join(scratch.HOME, "data") };
  const at = ({ url }, ...args) => runCli(args, { env: { ...home, SKILLGAUGE_URL: url, SKILLGAUGE_KEY: url } });
  await at(old, "connect", "claude");
  next.isAway = true;
  await at(next, "run", "--skill", "wrapped", "--", "true");
  next.isAway = false;
  await at(next, "connect", "claude");
  await at(next, "run", "--skill", "later", "--", "true");
  expect([old.skills, next.skills]).toEqual([[], ["wrapped", "later"]]);
});

test("runs that `run` queued are held even if their server was removed first", async () => {
  const { old, next, cli, connect, sendAll } = await laptopWithQueue();
  await cli("connect", "claude", "--remove");
  expect((await connect(next, "new-key")).stderr).toContain(`Holding 1 report for ${old.url}`);
  await sendAll();
  expect(next.skills).toEqual(["later"]);
});
