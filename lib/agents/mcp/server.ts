import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import type { z } from "zod";
import { TOOL_NAMES, TOOLS, type ToolName } from "./tools";

const INSTRUCTIONS =
  "Before specialised work call find_skills, then use_skill on one that fits. When the task is done call " +
  "report_execution, failures included, and rate the skill or skip.";

export interface ToolBackend {
  call(name: ToolName, input: unknown): Promise<Record<string, unknown>>;
  /** What the agent is told of a failure. */
  explain(error: unknown): string;
}

/** The same four tools over either transport. */
export function createMcpServer(backend: ToolBackend): McpServer {
  const server = new McpServer(
    { name: "skillgauge", version: "1" },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const name of TOOL_NAMES) {
    const { description, input, output } = TOOLS[name];
    const annotations = { readOnlyHint: name === "find_skills", destructiveHint: false, openWorldHint: false };
    // Claude Code hides MCP tools behind a search, which would cost a report one more request.
    const _meta = name === "report_execution" ? { "anthropic/alwaysLoad": true } : undefined;
    server.registerTool(
      name,
      { description, inputSchema: input as z.ZodObject, outputSchema: output as z.ZodObject, annotations, _meta },
      async (given): Promise<CallToolResult> => {
        try {
          const reply = await backend.call(name, given);
          return { content: [{ type: "text", text: JSON.stringify(reply) }], structuredContent: reply };
        } catch (error) {
          return { isError: true, content: [{ type: "text", text: backend.explain(error) }] };
        }
      },
    );
  }
  return server;
}
