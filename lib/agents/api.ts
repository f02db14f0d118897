import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { textSchema } from "@/lib/common/parse";
import { sightingsReplySchema, sightingsSchema } from "./uses/sighting";

export const toolQuerySchema = z.object({
  deployment: textSchema(100).optional().describe("Ignored where the key is bound to one."),
});

export const agentsApi = {
  uses: {
    method: "POST",
    path: "/uses",
    summary: "Log uses seen on a machine, which a hook, a transcript and telemetry may each send",
    access: "report",
    body: sightingsSchema,
    reply: sightingsReplySchema,
  },
  client: {
    method: "GET",
    path: "/client",
    summary: "A script for `node -` that installs the small client, and runs it with its arguments",
    access: "open",
    reply: "text/javascript",
  },
  callTool: {
    method: "POST",
    path: "/tools/{name}",
    summary: "Call an MCP tool as plain JSON: find_skills, use_skill, report_execution or rate_skill",
    access: "read",
    query: toolQuerySchema,
    body: z.record(z.string(), z.unknown()).describe("The tool's arguments."),
    reply: z.record(z.string(), z.unknown()),
  },
} satisfies Record<string, Operation>;
