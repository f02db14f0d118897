import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import postgres from "postgres";

/** The least that stores a run before it answers: no key, no checks, one INSERT. */
const sql = postgres(process.argv[2] as string, { max: 10 });
const server = createServer(async (request, response) => {
  const run = (await json(request)) as { id: string; at: string; success: boolean; model: string; totalTokens: number };
  await sql`insert into executions (key_id, id, skill_id, at, trusted, success, model, total_tokens)
            values (999, ${run.id}, 1, ${run.at}, true, ${run.success}, ${run.model}, ${run.totalTokens})`;
  response.end('{"accepted":1}');
}).listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
