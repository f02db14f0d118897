import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import path from "node:path";
import { promisify } from "node:util";
import { parse as parseToml } from "smol-toml";
import { skillText } from "@/lib/quality/testing/good-skill";
import { ClaudeSession, CodexSession } from "@/lib/runs/transcripts/testing/sessions";
import { read, runHook, write } from "../agents/played-agent";
import { overStdio } from "../agents/support";
import { isolatedEnv } from "../support/server";
import type { Machine } from "./agent-settings";

export const SKILLS_FOLDERS = {
  claude: ".claude/skills",
  codex: ".agents/skills",
  opencode: ".config/opencode/skills",
  cursor: ".cursor/skills",
};

const json = (...parts: string[]) => JSON.parse(read(...parts));

const HOOK_FILES = { claude: ".claude/settings.json", codex: ".codex/hooks.json", cursor: ".cursor/hooks.json" };

const MCP_SERVERS = {
  claude: (home) => json(home, ".claude.json").mcpServers.skillgauge,
  codex: (home) => parseToml(read(home, ".codex/config.toml")).mcp_servers.skillgauge,
  cursor: (home) => json(home, ".cursor/mcp.json").mcpServers.skillgauge,
  opencode(home) {
    const [command, ...args] = json(home, ".config/opencode/opencode.json").mcp.skillgauge.command;
    return { command, args };
  },
};

/** How each agent tells its hooks that the model loads a skill. */
const TOOL_CALLS = {
  claude: (skill) => ({ tool_name: "Skill", tool_input: { skill } }),
  codex: (skill, file) => ({
    tool_name: "Bash",
    tool_input: { command: `cat ${file}` },
    tool_response: skillText({ name: skill }),
  }),
  cursor: (_, file) => ({ tool_name: "Read", tool_input: { file_path: file } }),
};

/** Calls the plugin in a process of its own, as OpenCode does around its skill tool, and prints what comes of it. */
const PLAY_OPENCODE = `
  const [file, moment, name] = process.argv.slice(1);
  const plugin = await (await import("data:text/javascript," + encodeURIComponent(file))).Skillgauge({});
  const [sessionID, args, result] = [crypto.randomUUID(), { name }, { output: "" }];
  await plugin.event({ event: { type: "message.part.updated", properties: { part: { type: "step-start", sessionID } } } });
  await plugin["tool.execute." + moment]({ tool: "skill", sessionID, args }, moment === "before" ? { args } : result)
    .catch((error) => (result.output = error.message));
  console.log(result.output);`;

const executionIn = (said: string) => /execution \\?"([^"\\]+)/.exec(said)?.[1];

/** Plays an agent from nothing but the settings in its home, or from `hooks` that an administrator handed out. */
export function agentOn({ home }: Machine, agent: string, { hooks = undefined, env: extra = {} } = {}) {
  const env = { HOME: home, SKILLGAUGE_WAIT_MS: "30000", ...extra };
  const [session, turn] = [randomUUID(), randomUUID()];
  const ids = { session_id: session, conversation_id: session, prompt_id: turn, generation_id: turn };

  /** What the hook says, as text. Empty where the event has no hook. */
  async function fire(name: string, input: object = {}): Promise<string> {
    const event = agent === "cursor" ? name[0].toLowerCase() + name.slice(1) : name;
    const [entry] = (hooks ?? json(home, HOOK_FILES[agent]).hooks)[event] ?? [];
    const sent = { ...ids, ...(agent === "codex" && { turn_id: turn }), cwd: home, hook_event_name: event, ...input };
    return entry ? JSON.stringify(await runHook((entry.hooks?.[0] ?? entry).command, sent, env)) : "";
  }

  async function atLoad(moment: "before" | "after", skill: string): Promise<string> {
    const file = path.join(home, SKILLS_FOLDERS[agent], skill, "SKILL.md");
    if (agent !== "opencode")
      return fire(moment === "before" ? "PreToolUse" : "PostToolUse", TOOL_CALLS[agent](skill, file));
    const plugin = read(home, ".config/opencode/plugins/skillgauge.js");
    const args = ["--input-type=module", "-e", PLAY_OPENCODE, plugin, moment, skill];
    return (await promisify(execFile)(process.execPath, args, { env: isolatedEnv(env), cwd: home })).stdout;
  }

  return {
    fire,
    refuses: async (skill: string) => /turned off/.test(await atLoad("before", skill)),
    /** The run that the agent is asked to report as the skill loads, if any. */
    load: async (skill: string) => executionIn(await atLoad("after", skill)),
    /** The run that it is asked to report after an answer for which it used the skill, if any. */
    async answer(skill: string) {
      const transcript = (agent === "claude" ? new ClaudeSession() : new CodexSession()).prompt().skill(skill).answer();
      return executionIn(await fire("Stop", { transcript_path: write(path.join(home, "session.jsonl"), transcript) }));
    },
    async report(input: object) {
      const { client, call } = await overStdio(MCP_SERVERS[agent](home), env);
      return call("report_execution", input).finally(() => client.close());
    },
  };
}
