import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { findPostgresProgram } from "../../scripts/programs.mjs";

export interface Cluster {
  /** Of its `postgres` database. */
  url: string;
  start(): Promise<void>;
  /** SIGINT is a clean stop, SIGQUIT a crash. */
  halt(signal?: NodeJS.Signals): Promise<void>;
  destroy(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function runSql(url: string, statement: string): Promise<Record<string, unknown>[]> {
  const client = postgres(url, { max: 1, onnotice: () => {} });
  try {
    return [...(await client.unsafe(statement))];
  } finally {
    await client.end();
  }
}

export async function createDatabase(
  clusterUrl: string,
  template = "template1",
  name = `t${randomUUID().replaceAll("-", "")}`,
): Promise<string> {
  await runSql(clusterUrl, `create database ${name} template ${template}`);
  return clusterUrl.replace(/\/postgres$/, `/${name}`);
}

/** PostgreSQL refuses to run as root. */
export function account(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throwaway PostgreSQL on loopback. */
export async function startPostgres(
  settings: Record<string, string | number> = { fsync: "off" },
  parent = tmpdir(),
): Promise<Cluster> {
  const folder = mkdtempSync(path.join(parent, "skillgauge-pg-"));
  const user = account();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const program = (name: string): string => findPostgresProgram(name) ?? name;
  execFileSync(
    program("initdb"),
    ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"],
    options,
  );
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const flags = Object.entries({ port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings });
  let child: ChildProcess | undefined;
  const cluster: Cluster = {
    url,
    async start() {
      child = spawn(program("postgres"), ["-D", folder, ...flags.map(([name, value]) => `--${name}=${value}`)], {
        ...options,
        stdio: "ignore",
      });
      while (!(await runSql(url, "select 1").catch(() => null))) {
        if (child.exitCode !== null) throw new Error(`PostgreSQL exited with ${child.exitCode}.`);
        await sleep(50);
      }
    },
    async halt(signal = "SIGINT") {
      if (child?.exitCode === null && child.kill(signal)) await once(child, "exit");
    },
    async destroy() {
      await cluster.halt("SIGQUIT");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await cluster.start();
  return cluster;
}
