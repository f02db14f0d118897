import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";

/** @param {string[]} names @param {string[]} [preferred] folders to try before PATH @returns {string | undefined} */
function findProgram(names, preferred = []) {
  const folders = [...preferred, ...(process.env.PATH ?? "").split(path.delimiter)];
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
}

/** @returns {string | undefined} */
export function findChromium() {
  return process.env.CHROMIUM_PATH ?? findProgram(["chromium", "chromium-browser", "google-chrome"]);
}

/** Debian keeps the server's programs off PATH. @param {string} name @returns {string | undefined} */
export function findPostgresProgram(name) {
  const home = "/usr/lib/postgresql";
  const versions = existsSync(home) ? readdirSync(home).sort((a, b) => Number(b) - Number(a)) : [];
  return findProgram(
    [name],
    versions.map((version) => path.join(home, version, "bin")),
  );
}

/** @returns {string | undefined} */
export function findPgBouncer() {
  return findProgram(["pgbouncer"], ["/usr/sbin"]);
}

const FINDERS = {
  chromium: findChromium,
  postgresql: () => findPostgresProgram("initdb"),
  bubblewrap: () => findProgram(["bwrap"]),
  ripgrep: () => findProgram(["rg"]),
  iproute2: () => findProgram(["ip"], ["/usr/sbin", "/sbin"]),
  pgbouncer: findPgBouncer,
  openssl: () => findProgram(["openssl"]),
  curl: () => findProgram(["curl"]),
  git: () => findProgram(["git"]),
};

/** Installs Debian's packages where they are missing and it may; else says what to install. @param {(keyof typeof FINDERS)[]} packages */
export function ensurePrograms(packages) {
  const missing = () => packages.filter((name) => !FINDERS[name]());
  if (missing().length > 0 && findProgram(["apt-get"])) {
    const asRoot = process.getuid?.() === 0 ? ["env"] : ["sudo", "-n", "env"];
    for (const args of [["update"], ["install", "-y", "--no-install-recommends", ...missing()]]) {
      const [command = "", ...rest] = [...asRoot, "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
      spawnSync(command, rest, { stdio: ["ignore", 2, 2] });
    }
  }
  if (missing().length === 0) return;
  console.error(`Install these first, then run this again. On Debian: sudo apt-get install ${missing().join(" ")}`);
  process.exit(2);
}
