import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import type { Step } from "./wire";

/** Where `npm run test:agents` installed the clients. Homes go there too: Codex refuses one under /tmp. */
export const CLIENTS_FOLDER = process.env.SKILLGAUGE_TEST_CLIENTS as string;

const installed = (name: string) => path.join(CLIENTS_FOLDER, "node_modules/.bin", name);
const script = (call: string, input: object): Step => ({
  tool: "exec",
  input: `text(await tools.${call}(${JSON.stringify(input)}));`,
});

/** Installs the plugin in `~/market/kit` with the client's own commands. */
const pluginInstaller =
  (name: string, verb: string, manifests: object) =>
  async ({ home, run }) => {
    const market = path.join(home, "market");
    writeFiles(
      market,
      Object.fromEntries(Object.entries(manifests).map(([file, json]) => [file, JSON.stringify(json)])),
    );
    await run(installed(name), ["plugin", "marketplace", "add", market]);
    await run(installed(name), ["plugin", verb, "kit@market"]);
  };

/** How to start each real client against a scripted model, and the tool calls that its model would make. */
export const CLIENTS = {
  claude: {
    skills: ".claude/skills",
    projectSkills: ".claude/skills",
    installPlugin: pluginInstaller("claude", "install", {
      ".claude-plugin/marketplace.json": {
        name: "market",
        owner: { name: "sample" },
        plugins: [{ name: "kit", source: "./kit" }],
      },
      "kit/.claude-plugin/plugin.json": { name: "kit", version: "1.0.0" },
    }),
    setUp: (url) => ({
      files: {},
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    }),
    args: (prompt, { resume = false } = {}) => [
      "-p",
      prompt,
      "--allowedTools",
      "Skill",
      ...(resume ? ["--continue"] : []),
    ],
    typed: (name, rest) => ({ prompt: `/${name} ${rest}` }),
    load: (skill) => ({ tool: "Skill", input: { skill } }),
    delegate: (prompt) => ({
      tool: "Agent",
      input: { description: "Delegate", prompt, subagent_type: "general-purpose", run_in_background: false },
    }),
    call: (tool, input) => ({ tool: `mcp__skillgauge__${tool}`, input }),
  },
  codex: {
    skills: ".agents/skills",
    projectSkills: ".agents/skills",
    installPlugin: pluginInstaller("codex", "add", {
      ".agents/plugins/marketplace.json": {
        name: "market",
        plugins: [{ name: "kit", source: { source: "local", path: "./kit" } }],
      },
      "kit/.codex-plugin/plugin.json": { name: "kit", version: "1.0.0", skills: "./skills/" },
    }),
    setUp: (url) => ({
      files: {
        ".codex/config.toml": `model_provider = "scripted"\n\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
      },
      env: {},
    }),
    args: (prompt, { resume = false } = {}) => [
      ...["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"],
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    typed: (name, rest) => ({ prompt: `$${name} ${rest}` }),
    load: (skill) => script("exec_command", { cmd: `cat ~/.agents/skills/${skill}/SKILL.md` }),
    delegate: (message) => ({
      namespace: "collaboration",
      tool: "spawn_agent",
      input: { task_name: "helper", message, fork_turns: "none" },
    }),
    awaitDelegate: { namespace: "collaboration", tool: "wait_agent", input: {} },
    call: (tool, input) => script(`mcp__skillgauge__${tool}`, input),
  },
  opencode: {
    skills: ".config/opencode/skills",
    projectSkills: ".agents/skills",
    setUp(url) {
      const scripted = { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1` }, models: { model: {} } };
      return {
        files: {
          ".config/opencode/opencode.json": JSON.stringify(
            { model: "scripted/model", provider: { scripted } },
            null,
            2,
          ),
        },
        env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" },
      };
    },
    args: (prompt, { resume = false, command = undefined } = {}) => [
      "run",
      ...(resume ? ["--continue"] : []),
      ...(command ? ["--command", command] : []),
      prompt,
    ],
    typed: (command, prompt) => ({ prompt, command }),
    load: (name) => ({ tool: "skill", input: { name } }),
    delegate: (prompt) => ({ tool: "task", input: { description: "Delegate", prompt, subagent_type: "general" } }),
    call: (tool, input) => ({ tool: `skillgauge_${tool}`, input }),
  },
};

export type ClientName = keyof typeof CLIENTS;

/** A user's computer: an empty environment, a home of its own, and one real client pointed at the scripted model. */
export function newLaptop(name: ClientName, modelUrl: string) {
  mkdirSync(path.join(CLIENTS_FOLDER, "homes"), { recursive: true });
  const home = mkdtempSync(path.join(CLIENTS_FOLDER, "homes", `${name}-`));
  const client = CLIENTS[name];
  const { files, env } = client.setUp(modelUrl);
  const cwd = path.join(home, "project");
  writeFiles(home, { ...files, "project/notes.txt": "Some notes.\n" });
  const PATH = [path.join(home, ".local/bin"), path.dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  async function run(command: string, args: string[], more = {}) {
    const child = spawn(command, args, {
      cwd,
      env: { HOME: home, PWD: cwd, PATH, ...env, ...more },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 150_000,
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { code, stdout, stderr };
  }
  return {
    home,
    cwd,
    run,
    skillsFolder: path.join(home, client.skills),
    ask: (prompt: string, { env: more = {}, ...options } = {}) =>
      run(installed(name), client.args(prompt, options), more),
  };
}
