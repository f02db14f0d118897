import { stringify } from "smol-toml";

export const KEY_PLACEHOLDER = "YOUR_REPORTER_KEY";

/** Reporting needs no prompt. Finding and loading skills stay the user's to allow. */
export const TOOL_PERMISSIONS = ["mcp__skillgauge__report_execution", "mcp__skillgauge__rate_skill"];

export const INSTRUCTION =
  "When you finish a task for which you used an installed skill, call the skillgauge tool `report_execution` once for " +
  "each skill: `skill`, `success`, and a `rating` from 1 to 5 with a one-sentence `reason`, or `skip: true`. Report " +
  "failures too. If the tool is unavailable, go on without it.";

export const json = (value: unknown): string => JSON.stringify(value, null, 2);

/** Without the approval, `codex exec` refuses every call. */
export function codexMcpTable(server: object): string {
  return stringify({ mcp_servers: { skillgauge: { ...server, default_tools_approval_mode: "approve" } } }).trim();
}

export function codexOverHttp(origin: string): string {
  return codexMcpTable({ url: `${origin}/api/mcp`, bearer_token_env_var: "SKILLGAUGE_KEY" });
}

export function telemetryEnv(origin: string): Record<string, string> {
  return {
    CLAUDE_CODE_ENABLE_TELEMETRY: "1",
    OTEL_LOGS_EXPORTER: "otlp",
    OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: "http/protobuf",
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${origin}/api/otlp/v1/logs`,
    // The general variable would send the key to any collector of metrics or traces too.
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: `Authorization=Bearer ${KEY_PLACEHOLDER}`,
    OTEL_LOG_TOOL_DETAILS: "1",
  };
}
