import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { adoptConnection } from "@/lib/agents/machine/connection";
import { createMcpServer, type ToolBackend } from "@/lib/agents/mcp/server";
import { callApi, findServer } from "@/lib/client/client";
import { messageOf } from "@/lib/common/errors";

const PATIENCE_MS = 30_000;

async function serve({ deployment, connection }: { deployment?: string; connection?: string }): Promise<void> {
  await adoptConnection(connection);
  const backend: ToolBackend = {
    // Looked up for each call, since the agent may have started before the server did.
    call: async (name, json) =>
      callApi(await findServer("reporter"), `/tools/${name}`, { json, query: { deployment }, timeoutMs: PATIENCE_MS }),
    explain: messageOf,
  };
  serveStdio(() => createMcpServer(backend));
}

export function define(command: Command): void {
  command
    .option("--deployment <name>", "whose gate to use, unless the key is bound to one")
    .option("--connection <file>", "the server and key that `connect` saved")
    .action(serve);
}
