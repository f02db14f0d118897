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
check("Lint", ["biome", "ci", "--error-on-warnings"]);
check("Types", ["tsc"]);
check("Import rules", ["depcruise", "app", "components", "lib", "db"]);
await ensureCommand();
ensureWebApp();
check("Unit, database and server tests", ["vitest", "run"]);
check("Browser tests", ["playwright", "test"]);
