import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { BIN, runCli, scratchFolder } from "../support/server";

/** Texts by their path in a home folder. */
export type Files = Record<string, string>;

export interface Machine {
  home: string;
  url: string;
  key: string;
}

export const AGENTS = ["claude", "codex", "opencode", "cursor"];

const WAYS_TO_CONNECT = [
  ...AGENTS.flatMap((agent) => [agent, `${agent} --ask never`]),
  ...["claude", "codex"].flatMap((agent) => [`${agent} --ask after`, `${agent} --instruction`]),
];

const placeholders = ({ home, url, key }: Machine) =>
  Object.entries({ home, url, key, node: process.execPath, package: path.resolve(BIN, "../..") });

/** Keeps the command away from the settings of whoever runs it. */
export const envOn = ({ home, url, key }: Machine) => ({
  HOME: home,
  USERPROFILE: home,
  CLAUDE_CONFIG_DIR: undefined,
  CODEX_HOME: undefined,
  SKILLGAUGE_DATA_DIR: path.join(home, "data"),
  SKILLGAUGE_URL: url,
  SKILLGAUGE_KEY: key,
  // A busy machine must not look like a server that is away.
  SKILLGAUGE_WAIT_MS: "30000",
});

export function filesIn(home: string): Files {
  const entries = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map(({ parentPath, name }) => path.join(parentPath, name)).sort();
  return Object.fromEntries(files.map((file) => [path.relative(home, file), readFileSync(file, "utf8")]));
}

/** The home's files, with `{{placeholders}}` for what belongs to one machine. It deletes the home. */
export function takeFiles(machine: Machine): Files {
  const files = JSON.stringify(filesIn(machine.home));
  rmSync(machine.home, { recursive: true, maxRetries: 5 });
  return JSON.parse(
    placeholders(machine).reduce((done, [name, value]) => done.replaceAll(value, `{{${name}}}`), files),
  );
}

/** The command's output. Throws if it fails. */
export async function commandOn(machine: Machine, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCli(args, { env: envOn(machine), cwd: machine.home });
  if (code !== 0) throw new Error(`${args.join(" ")}: ${stderr}${stdout}`);
  return stdout;
}

/** What each way of connecting writes into an empty home. */
export async function writtenByConnect(): Promise<Record<string, Files>> {
  // `connect` only asks whether its key is refused.
  const server = createServer((_, reply) => reply.end("{}")).listen(0, "127.0.0.1");
  await once(server, "listening");
  const written = {};
  for (const way of WAYS_TO_CONNECT) {
    const machine = { home: scratchFolder(), url: `http://127.0.0.1:${server.address().port}`, key: "sample-key" };
    await commandOn(machine, "connect", ...way.split(" "));
    written[way] = takeFiles(machine);
  }
  server.close();
  return written;
}

export function install(files: Files, machine: Machine): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(machine.home, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(
      file,
      placeholders(machine).reduce((done, [name, value]) => done.replaceAll(`{{${name}}}`, value), text),
    );
  }
}
