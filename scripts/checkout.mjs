import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildClient } from "./build-client.mjs";
import { unlinkExternals } from "./unlink-externals.mjs";

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

const NOT_SHIPPED = /\.test\.tsx?$|(^|[\\/])(testing|fixtures|migrations)[\\/]/;

/**
 * Runs a step, and exits if it fails. Its warnings show at once, and the rest of its output only on failure.
 * Both go to stderr, since stdout is for the command's own result.
 * @param {string} command @param {string[]} args
 */
export function step(command, args) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", SKILLGAUGE_INSTALLING: "1" };
  const { status, error, stdout } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", 2],
    maxBuffer: Infinity,
    shell: process.platform === "win32" && command === "npm",
  });
  if (status === 0) return;
  if (stdout?.length) console.error(String(stdout).trimEnd());
  console.error(`skillgauge: \`${command} ${args.join(" ")}\` failed${error ? `: ${error.message}` : ""}.`);
  process.exit(2);
}

/** Changes whenever one of these files or folders does. @param {string[]} sources @returns {string} */
function stampOf(sources) {
  const hash = createHash("sha256");
  for (const source of sources.map((name) => path.join(root, name))) {
    const inside = statSync(source).isDirectory()
      ? readdirSync(source, { recursive: true, encoding: "utf8" }).sort()
      : [""];
    for (const name of inside.filter((name) => !NOT_SHIPPED.test(name))) {
      const stats = statSync(path.join(source, name));
      if (stats.isFile()) hash.update(`${name} ${stats.size} ${stats.mtimeMs}\n`);
    }
  }
  return hash.digest("hex");
}

/** @param {string} file @param {string} stamp @returns {boolean} */
function isCurrent(file, stamp) {
  return existsSync(path.join(root, file)) && readFileSync(path.join(root, file), "utf8") === stamp;
}

/** Whole or not at all, since another command may be starting at the same moment. @param {string} file @param {string | Uint8Array} content */
function replaceFile(file, content) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content);
  renameSync(`${file}.${process.pid}`, file);
}

/** Whether npm has installed each direct dependency at its locked version. @returns {boolean} */
function dependenciesAreCurrent() {
  /** @param {string} file */
  const read = (file) =>
    existsSync(path.join(root, file)) ? JSON.parse(readFileSync(path.join(root, file), "utf8")) : {};
  const { packages } = read("package-lock.json");
  const names = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
  return (
    existsSync(path.join(root, "node_modules/.package-lock.json")) &&
    names.every(
      (name) => read(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version,
    )
  );
}

export function ensureDependencies() {
  if (dependenciesAreCurrent()) return;
  console.error("Installing dependencies…");
  step("npm", ["ci", "--include=dev", "--no-dry-run", "--no-global"]);
}

/** Bundles the command and the server's backend into dist/. It needs no build of the web app. */
export async function ensureCommand() {
  const stamp = stampOf(["lib", "db", "scripts"]);
  if (isCurrent("dist/stamp", stamp)) return;
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: { main: "lib/cli/main.ts", thread: "lib/server/threads/thread.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    write: false,
  });
  const files = [
    ...outputFiles.map((file) => /** @type {const} */ ([file.path, file.contents])),
    ...(await buildClient(root)),
  ];
  // The entries go last, once the chunks that they name exist.
  const isEntry = (/** @type {string} */ file) => Number(/(main\.js|thread\.js|\.cjs)$/.test(file));
  for (const [file, contents] of files.sort(([a], [b]) => isEntry(a) - isEntry(b))) replaceFile(file, contents);
  replaceFile(path.join(root, "dist/stamp"), stamp);
}

export function ensureWebApp() {
  const stamp = stampOf(["app", "components", "lib", "db", "next.config.mjs", "package-lock.json"]);
  if (isCurrent(".next/stamp", stamp)) return;
  console.error("Building the dashboard, which can take a few minutes…");
  step(process.execPath, ["node_modules/next/dist/bin/next", "build"]);
  unlinkExternals(path.join(root, ".next"));
  replaceFile(path.join(root, ".next/stamp"), stamp);
}
