import { writeFileSync } from "node:fs";
import path from "node:path";
import { CLIENTS } from "./clients";

const exec = (cmd) => ({ tool: "exec", input: `text(await tools.exec_command(${JSON.stringify({ cmd })}));` });

/** The real clients as an evaluation's solvers, and the tool calls that their models would make in its sandbox. */
export const PRESETS = {
  "claude-code": {
    client: "claude",
    shell: (command) => ({ tool: "Bash", input: { command } }),
    load: CLIENTS.claude.load,
  },
  codex: { client: "codex", shell: exec, load: (skill) => exec(`cat .agents/skills/${skill}/SKILL.md`) },
};

/** The flags and variables that point a sandboxed client at a scripted model. It writes a setup script in `cwd`. */
export function presetFlags(agent: string, cwd: string, url: string) {
  const { files, env } = CLIENTS[PRESETS[agent].client].setUp(url);
  const setup = Object.entries(files).map(
    ([file, text]) => `mkdir -p ~/${path.dirname(file)}; cat > ~/${file} <<'END'\n${text}\nEND`,
  );
  writeFileSync(path.join(cwd, "setup.sh"), ["true", ...setup].join("\n"));
  const passed = Object.keys(env).flatMap((name) => ["--pass-env", name]);
  return { args: ["--agent", agent, "--allow-network", "--setup", "setup.sh", ...passed], env };
}
