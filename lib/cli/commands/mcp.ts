import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { adoptConnection, stateFolder } from "@/lib/agents/machine/connection";
import { LocalTools } from "@/lib/agents/machine/local-tools";
import { createMcpServer } from "@/lib/agents/mcp/server";

const LAST_REPLY_MS = 1500;

function serve({ deployment, connection }: { deployment?: string; connection?: string }): void {
  const machine = adoptConnection(connection)?.machine;
  const tools = new LocalTools(stateFolder(connection), { connection, machine, deployment });
  serveStdio(() => createMcpServer(tools));
  // A send to a server that hangs must not keep the agent from ending. What it carried is on disk.
  process.stdin.once("end", () => setTimeout(() => process.exit(), LAST_REPLY_MS).unref());
}

export function define(command: Command): void {
  command
    .option("--deployment <name>", "whose gate to use, unless the key is bound to one")
    .option("--connection <file>", "the server and key that `connect` saved")
    .action(serve);
}
