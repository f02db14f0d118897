import { shellWord } from "@/lib/common/shell-word";
import { CODE_MINUTES } from "@/lib/machines/connect-code";
import { codexOverHttp, INSTRUCTION, json, KEY_PLACEHOLDER, telemetryEnv } from "../settings/snippets";

export interface Step {
  title: string;
  hint: string;
  text: string;
}

export interface Guide {
  id: string;
  label: string;
  steps: Step[];
}

function connectStep(agent: string, origin: string, code: string | null, also: string): Step {
  const download = `curl -fsSL ${shellWord(`${origin}/api/v1/client`).replace(/^'([\w:/.-]+)'$/, "$1")}`;
  const once = code ? ` The code in it gets a key of yours, once, within ${CODE_MINUTES} minutes.` : "";
  return {
    title: "Run this line on the machine",
    hint: `It needs only Node 20 or later.${once} ${also} The machine then sends skills' names and digests, token counts, outcomes and the agent's one-sentence reasons: never prompts or code.`,
    text: code
      ? `${download} | node - connect ${agent} --code ${code}`
      : `${download} | SKILLGAUGE_KEY=${KEY_PLACEHOLDER} node - connect ${agent}`,
  };
}

function followStep(agent: string): Step {
  return {
    title: "Follow a deployment",
    hint: "Its skills are then installed, updated and removed when a conversation starts, and its policy can hold back the other skills there. The machine sends the names and digests of its installed skills. Prompts are sent only if you add --suggest and the deployment allows it.",
    text: `skillgauge connect ${agent} --deployment default`,
  };
}

function pastSessionsStep(folder: string): Step {
  return {
    title: "Bring in past sessions",
    hint: "Sends skill names, counts and ids, never prompts or code. Add --dry-run to see what would leave, or --judge to have a model read them for outcomes.",
    text: `skillgauge ingest ${folder}`,
  };
}

function mcpOnlyStep(hint: string, text: string): Step {
  return { title: "Or use MCP alone, with nothing to install", hint, text };
}

/** What the Connect page offers to copy. */
export function guides(origin: string, code: string | null): [Guide, ...Guide[]] {
  const [mcp, bearer] = [`${origin}/api/mcp`, `"Authorization: Bearer ${KEY_PLACEHOLDER}"`];
  return [
    {
      id: "claude",
      label: "Claude Code",
      steps: [
        connectStep("claude", origin, code, "Restart Claude Code afterwards."),
        followStep("claude"),
        mcpOnlyStep(
          "The agent finds skills through the gate and reports on them. Add ?deployment=NAME to the address for another deployment.",
          `claude mcp add --transport http --scope user skillgauge ${mcp} --header ${bearer}`,
        ),
        pastSessionsStep("~/.claude/projects"),
        {
          title: "Send telemetry",
          hint: "In ~/.claude/settings.json, with the key in ~/.config/skillgauge/connection.json (on the server's own machine, reporter.key in its data folder). It gives tokens and cost, but no outcomes. The last line sends tool inputs too; the server keeps none of them.",
          text: json({ env: telemetryEnv(origin) }),
        },
      ],
    },
    {
      id: "codex",
      label: "Codex",
      steps: [
        connectStep("codex", origin, code, "Restart Codex and trust the hooks under /hooks."),
        followStep("codex"),
        mcpOnlyStep("In ~/.codex/config.toml, with SKILLGAUGE_KEY set where Codex starts.", codexOverHttp(origin)),
        pastSessionsStep("~/.codex/sessions"),
      ],
    },
    {
      id: "opencode",
      label: "OpenCode",
      steps: [connectStep("opencode", origin, code, "Restart OpenCode afterwards."), followStep("opencode")],
    },
    {
      id: "cursor",
      label: "Cursor",
      steps: [
        connectStep(
          "cursor",
          origin,
          code,
          "Restart Cursor afterwards. This follows Cursor's docs, and has not been tried in Cursor itself.",
        ),
        followStep("cursor"),
        {
          title: "Or use MCP alone, with nothing to install",
          hint: "In ~/.cursor/mcp.json, or a project's .cursor/mcp.json, with SKILLGAUGE_KEY set where Cursor starts.",
          text: json({
            mcpServers: { skillgauge: { url: mcp, headers: { Authorization: `Bearer \${env:SKILLGAUGE_KEY}` } } },
          }),
        },
        {
          title: "With MCP alone, have it report installed skills",
          hint: "In the project's AGENTS.md.",
          text: INSTRUCTION,
        },
      ],
    },
    {
      id: "curl",
      label: "curl and scripts",
      steps: [
        {
          title: "Log a run",
          hint: "Only skill and success are required.",
          text: `curl ${origin}/api/v1/executions \\\n  -H ${bearer} \\\n  -H "Content-Type: application/json" \\\n  -d '{"skill": "my-team/my-skill", "success": true, "totalTokens": 5800, "rating": 4}'`,
        },
        {
          title: "Wrap a command",
          hint: "Logs its duration and tokens. The check decides success, and the run is shown as verified.",
          text: `skillgauge run --skill my-team/my-skill --check "npm test" -- codex exec --json "Fix the build"`,
        },
      ],
    },
  ];
}
