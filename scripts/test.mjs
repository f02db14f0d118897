import { spawnSync } from "node:child_process";
import { ensureCommand, ensureDependencies, ensureWebApp, root } from "./checkout.mjs";
import { ensurePrograms } from "./programs.mjs";

/** @param {string} title @param {string[]} args */
function check(title, args) {
  console.log(`\n== ${title}`);
  const { status } = spawnSync("npx", ["--no-install", ...args], { cwd: root, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

ensureDependencies();
ensurePrograms(["chromium", "postgresql", "bubblewrap", "git", "curl"]);
const isSlow = process.argv.includes("--slow");
if (isSlow) ensurePrograms(["pgbouncer", "openssl"]);
else {
  check("Lint", ["biome", "ci", "--error-on-warnings"]);
  check("Types", ["tsc"]);
  check("Import rules", ["depcruise", "app", "components", "lib", "db"]);
}
await ensureCommand();
ensureWebApp();
if (isSlow) check("Installs, kills and hosts", ["vitest", "run", "--project", "slow"]);
else {
  check("Unit, database and server tests", ["vitest", "run", "--project", "!slow"]);
  check("Browser tests", ["playwright", "test"]);
}
