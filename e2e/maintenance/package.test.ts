import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { isolatedEnv, scratchFolder } from "../support/server";

const ROOT = path.resolve(import.meta.dirname, "../..");
const TIMEOUT = 600_000;
const scratch = scratchFolder();
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** As from a user's shell: nothing of the npm that may be running these tests. */
function shellEnv(env = {}) {
  const inherited = Object.entries(isolatedEnv(env)).filter(
    ([name]) => !/^(npm_(package|lifecycle|command|config_(local_)?prefix)|INIT_CWD|VITEST)/.test(name),
  );
  return Object.fromEntries(inherited);
}

async function run(cwd: string, [command, ...args]: string[], env = {}) {
  return (await promisify(execFile)(command, args, { cwd, env: shellEnv(env), maxBuffer: 2 ** 26 })).stdout;
}

/** The checkout's files as they are now, committed or not, in a repository of their own. */
async function repository() {
  const folder = path.join(scratch, "repository");
  for (const file of (await run(ROOT, ["git", "ls-files", "-z", "-co", "--exclude-standard"])).split("\0"))
    if (file && existsSync(path.join(ROOT, file))) cpSync(path.join(ROOT, file), path.join(folder, file));
  await run(folder, ["git", "init", "-q"]);
  await run(folder, ["git", "add", "."]);
  await run(folder, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Test"]);
  return `git+file://${folder}`;
}

/** Packs the build that the other tests are using. Rebuilding under them is left to the install from git. */
async function tarball() {
  await run(ROOT, ["npm", "pack", "--pack-destination", scratch], { SKILLGAUGE_INSTALLING: "1" });
  return path.join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  );
}

// One project for both, which spares installing the dependencies twice. Each starts without Skillgauge and its data.
test.each([
  ["a tarball", tarball],
  ["a git URL", repository],
])(
  "installed from %s, serve and ingest give the leaderboard",
  async (_, source) => {
    const project = path.join(scratch, "a project");
    mkdirSync(project, { recursive: true });
    for (const name of ["node_modules/skillgauge", "data"])
      rmSync(path.join(project, name), { recursive: true, force: true });
    writeFileSync(path.join(project, "package.json"), "{}");
    await run(project, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source()]);
    const shipped = readdirSync(path.join(project, "node_modules/skillgauge"), { recursive: true });
    expect(shipped.filter((file) => /^(lib|app|e2e|\.next\/cache|\.skillgauge)\b/.test(file))).toEqual([]);

    const env = { PORT: "0", SKILLGAUGE_DATA_DIR: path.join(project, "data"), SKILLGAUGE_LOG_LEVEL: "error" };
    const skillgauge = (...args) => run(project, ["npx", "--no-install", "skillgauge", ...args], env);
    const server = spawn("npx", ["--no-install", "skillgauge", "serve"], {
      cwd: project,
      env: shellEnv(env),
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      let output = "";
      for await (const piece of server.stdout.iterator({ destroyOnReturn: false })) {
        output += piece;
        if (output.includes("is ready at")) break;
      }
      const [url] = /http:\S+/.exec(output);
      const headers = { authorization: `Bearer ${/once: (\S+)/.exec(output)[1]}` };
      writeFiles(project, { "runs.csv": "skill,success\nacme/invoice-summary,true\nacme/invoice-summary,false\n" });
      writeFiles(path.join(project, "invoice-summary"), goodSkill());
      await skillgauge("import", "invoice-summary", "--owner", "acme");
      await skillgauge("ingest", "runs.csv");
      const { skills } = JSON.parse(await skillgauge("top", "--json"));
      expect(skills).toMatchObject([{ id: "acme/invoice-summary", executionScore: 50, quality: { safety: 1 } }]);

      const page = await (await fetch(url, { headers })).text();
      expect(page).toContain("/skills/acme/invoice-summary");
      const assets = new Set(page.match(/\/_next\/static\/[\w./~-]+/g));
      expect(assets.size).toBeGreaterThan(2);
      for (const route of [...assets, "/icon.svg", "/sign-in", "/skills/acme/invoice-summary", "/api/v1/metrics"])
        expect([route, (await fetch(url + route, { headers })).status]).toEqual([route, 200]);
    } finally {
      // The group that this test started: npx, and the server under it.
      if (server.exitCode === null && process.kill(-server.pid, "SIGKILL")) await once(server, "exit");
    }
  },
  TIMEOUT,
);
