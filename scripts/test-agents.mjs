import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ensureCommand, ensureDependencies, ensureWebApp, root } from "./checkout.mjs";
import { ensurePrograms } from "./programs.mjs";

const CLIENTS = { "@anthropic-ai/claude-code": "2.1.358", "@openai/codex": "0.177.3", "opencode-ai": "1.19.5" };

/** Outside the checkout, or the clients would take its files for their project's. @returns {string} */
function ensureClients() {
  const folder =
    process.env.SKILLGAUGE_TEST_CLIENTS ?? path.join("/var/tmp", `skillgauge-clients-${process.getuid?.()}`);
  const [stamp, wanted] = [
    path.join(folder, "installed.json"),
    JSON.stringify({ private: true, dependencies: CLIENTS }),
  ];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return folder;
  console.error(`Installing the agents' clients in ${folder} (about 1 GB)…`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "package.json"), wanted);
  const args = ["install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts=false"];
  if (spawnSync("npm", args, { cwd: folder, stdio: ["ignore", 2, 2] }).status !== 0) process.exit(2);
  writeFileSync(stamp, wanted);
  return folder;
}

ensureDependencies();
ensurePrograms(["ripgrep", "iproute2", "curl", "bubblewrap", "git"]);
await ensureCommand();
ensureWebApp();
const clients = ensureClients();
// A network of its own, with only loopback: the server and the scripted model are all that a client can reach.
const isolate = ["--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];
const vitest = [
  "npx",
  "--no-install",
  "vitest",
  "run",
  "--config",
  "e2e/clients/vitest.config.ts",
  ...process.argv.slice(2),
];
const { status, error } = spawnSync(
  "unshare",
  [...isolate, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest],
  {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin`, SKILLGAUGE_TEST_CLIENTS: clients },
  },
);
if (error)
  console.error(`These tests need Linux's unshare, to cut the clients off from the network (${error.message}).`);
if (status === 0) rmSync(path.join(clients, "homes"), { recursive: true, force: true, maxRetries: 5 });
process.exit(status ?? 2);
