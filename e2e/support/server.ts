import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const BIN = path.resolve(import.meta.dirname, "../../bin/skillgauge.mjs");
export const ADMIN_KEY = "test-admin-key-0123456789abcdef";

type Env = Record<string, string | undefined>;

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read replies freely
  json(): any;
}

export interface Reply {
  status: number;
  headers: Headers;
  // biome-ignore lint/suspicious/noExplicitAny: tests read replies freely
  body: any;
}

export interface ApiCall {
  method?: string;
  json?: unknown;
  body?: string | Uint8Array;
  /** The admin's unless given; null for none. */
  key?: string | null;
  headers?: Record<string, string>;
}

export interface TestServer {
  url: string;
  dataDir: string;
  child: ChildProcess;
  output(): string;
  /** A path under /api/v1. */
  api(route: string, call?: ApiCall): Promise<Reply>;
  /** The command, on the server's own machine. */
  cli(args: string[], options?: CommandOptions): Promise<CommandResult>;
  /** Leaves the data folder. */
  kill(signal: NodeJS.Signals): Promise<void>;
  stop(): Promise<void>;
}

interface CommandOptions {
  env?: Env;
  input?: string;
  cwd?: string;
}

export function scratchFolder(): string {
  return mkdtempSync(path.join(tmpdir(), "skillgauge-test-"));
}

/** This machine's own Skillgauge settings never reach a test. */
export function isolatedEnv(env: Env = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(SKILLGAUGE_|DATABASE_URL$|PORT$|NODE_ENV$)/.test(name),
  );
  const nowhere = path.join(tmpdir(), "skillgauge-test-no-data");
  const home = {
    HOME: nowhere,
    XDG_CONFIG_HOME: undefined,
    CLAUDE_CONFIG_DIR: undefined,
    CODEX_HOME: undefined,
    CLAUDE_CODE_ENTRYPOINT: undefined,
  };
  return {
    ...Object.fromEntries(inherited),
    SKILLGAUGE_DATA_DIR: nowhere,
    ...home,
    ...env,
  } as unknown as NodeJS.ProcessEnv;
}

export async function runCli(args: string[], { env, input, cwd }: CommandOptions = {}): Promise<CommandResult> {
  const child = spawn(process.execPath, [BIN, ...args], { env: isolatedEnv(env), cwd });
  child.stdin.on("error", () => {}).end(input);
  const read = async (stream: NodeJS.ReadableStream & { toArray(): Promise<Buffer[]> }): Promise<string> =>
    Buffer.concat(await stream.toArray()).toString();
  const [stdout, stderr, [code]] = await Promise.all([read(child.stdout), read(child.stderr), once(child, "close")]);
  return { code, stdout, stderr, json: () => JSON.parse(stdout) };
}

async function callApi(url: string, { json, key = ADMIN_KEY, ...call }: ApiCall): Promise<Reply> {
  const body = json === undefined ? call.body : JSON.stringify(json);
  const response = await fetch(url, {
    method: call.method ?? (body === undefined ? "GET" : "POST"),
    body: body as BodyInit | undefined,
    headers: {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(json !== undefined && { "content-type": "application/json" }),
      ...call.headers,
    },
  });
  const isJson = /^application\/(problem\+)?json/.test(response.headers.get("content-type") ?? "");
  return {
    status: response.status,
    headers: response.headers,
    body: await (isJson ? response.json() : response.text()),
  };
}

/** A test of the very first start passes an empty folder of its own. */
function emptyData(): string {
  const [folder, made] = [scratchFolder(), process.env.TEST_EMPTY_DATA];
  if (made) cpSync(path.join(made, "database"), path.join(folder, "database"), { recursive: true });
  return folder;
}

/** The real server on a free port: embedded, unless `env.DATABASE_URL` is given. */
export async function startServer({
  args = [],
  env = {},
  dataDir = env.DATABASE_URL || args.includes("--demo") ? scratchFolder() : emptyData(),
}: {
  args?: string[];
  env?: Env;
  dataDir?: string;
} = {}): Promise<TestServer> {
  const child = spawn(process.execPath, [BIN, "serve", ...args], {
    env: isolatedEnv({ PORT: "0", SKILLGAUGE_DATA_DIR: dataDir, SKILLGAUGE_ADMIN_KEY: ADMIN_KEY, ...env }),
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const hear = (chunk: Buffer): void => {
      output += chunk;
      const ready = /Skillgauge is ready at (\S+)/.exec(String(chunk))?.[1];
      if (ready) resolve(ready);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    child.once("close", (code) => reject(new Error(`The server exited with ${code}:\n${output}`)));
  });
  const kill = async (signal: NodeJS.Signals): Promise<void> => {
    if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
  };
  return {
    url,
    dataDir,
    child,
    kill,
    output: () => output,
    api: (route, call = {}) => callApi(`${url}/api/v1${route}`, call),
    cli: (cliArgs, options) => runCli(cliArgs, { ...options, env: { SKILLGAUGE_DATA_DIR: dataDir, ...options?.env } }),
    async stop() {
      await kill("SIGKILL");
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
