import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { backedUpRows } from "../../releases/backed-up-rows";
import { ADMIN_KEY, startServer, type TestServer } from "../../support/server";
import { CLIENTS, type ClientName, newLaptop } from "./clients";
import { type Conversation, type Step, startStreamingModel } from "./wire";

export const ANSWER = "The notes are sorted.";
export const QUESTION = "Which notes do you mean?";

/**
 * A model that does as its last prompt says, and then as any text that asks it to report.
 * `TASK load X` loads a skill, `TASK delegate X` has a subagent load it, and `TASK ask X` loads it and asks the user.
 */
function obedient(name: ClientName, { items }: Conversation): Step {
  const client = CLIENTS[name];
  const at = items.findLastIndex(({ kind, text }) => kind === "user" && /TASK \w+/.test(text));
  const [, verb, skill] = /TASK (\w+) ?([\w:-]*)/.exec(items[at]?.text ?? "") ?? [];
  const work =
    {
      load: [client.load(skill)],
      ask: [client.load(skill)],
      delegate: [client.delegate(`TASK load ${skill}`), client.awaitDelegate],
    }[verb] ?? [];
  const calls = items.slice(at).filter(({ kind }) => kind === "call");
  if (work[calls.length]) return work[calls.length];
  if (verb === "ask") return { say: QUESTION };
  const asked = items.flatMap(({ text }) => Array.from(text.matchAll(/execution "(use-\w+)"/g), ([, id]) => id));
  const execution = verb && asked.find((id) => !items.some(({ kind, text }) => kind === "call" && text.includes(id)));
  return execution
    ? client.call("report_execution", { execution, success: true, rating: 4, reason: "It helped." })
    : { say: ANSWER };
}

/** A server, a scripted model and laptops with one real client, for one test file. */
export function clientWorld(name: ClientName) {
  const world = {
    server: undefined as TestServer,
    model: undefined as Awaited<ReturnType<typeof startStreamingModel>>,
    laptop: () => newLaptop(name, world.model.url),
    newKey: async () => (await world.server.api("/keys", { json: { name: "laptop", role: "reporter" } })).body.key,
    /** By the line that the Connect page shows. */
    async connect(laptop, flags = "") {
      const line = `curl -fsSL ${world.server.url}/api/v1/client | SKILLGAUGE_KEY=${await world.newKey()} node - connect ${name} ${flags}`;
      expect(await laptop.run("sh", ["-c", line])).toMatchObject({ code: 0 });
    },
    async restart(url: string, env = {}) {
      world.server = await startServer({ dataDir: world.server.dataDir, env: { ...env, PORT: new URL(url).port } });
    },
    saved: (laptop) => JSON.parse(readFileSync(path.join(laptop.home, ".config/skillgauge/connection.json"), "utf8")),
    /** Every stored run of a skill, as text by column. */
    async runsOf(skill: string) {
      const backup = await fetch(`${world.server.url}/api/v1/backup`, {
        headers: { authorization: `Bearer ${ADMIN_KEY}` },
      });
      const { columns, rows } = (await backedUpRows(Buffer.from(await backup.arrayBuffer()))).find(
        (table) => table.name === "executions",
      );
      const runs = rows.map((row) =>
        Object.fromEntries(row.split("\t").map((cell, at) => [columns[at], cell === "\\N" ? null : cell])),
      );
      return runs.filter((run) => run.logged_name === skill);
    },
  };
  beforeAll(async () => {
    [world.server, world.model] = await Promise.all([
      startServer(),
      startStreamingModel((heard) => obedient(name, heard)),
    ]);
  });
  afterAll(async () => {
    world.model.close();
    await world.server.stop();
  });
  return world;
}
