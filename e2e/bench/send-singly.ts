import { Client } from "undici";
import type { ExecutionRecord } from "@/lib/runs/record";
import type { TestServer } from "../support/server";
import { timed } from "./measure";

export async function makeKeys(server: TestServer, count: number): Promise<string[]> {
  const keys: string[] = [];
  for (let n = 0; n < count; n++)
    keys.push((await server.api("/keys", { json: { name: `agent ${n}`, role: "reporter" } })).body.key);
  return keys;
}

/** One client for each key, and one run to a request. Gives the runs stored a second. */
export async function sendSingly(url: string, keys: string[], runs: Iterator<ExecutionRecord>): Promise<number> {
  let sent = 0;
  async function client(key: string): Promise<void> {
    // `fetch` would take more of the machine than the server does.
    const connection = new Client(url);
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    for (let run = runs.next(); !run.done; run = runs.next(), sent++) {
      const request = { method: "POST", path: "/api/v1/executions", headers, body: JSON.stringify(run.value) } as const;
      const reply = await (await connection.request(request)).body.text();
      if (JSON.parse(reply).accepted !== 1) throw new Error(`A run was not accepted: ${reply}`);
    }
    await connection.close();
  }
  const time = await timed(() => Promise.all(keys.map(client)));
  return (1000 * sent) / time;
}
