import { readFileSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

/** These need the server's own code, and the client only says so. */
const SERVER_COMMANDS = /\/commands\/(serve|worker|backup|restore|reset-password|eval\/(command|improve))$/;

/** @type {import("esbuild").Plugin} */
const withoutServer = {
  name: "without-server",
  setup(build) {
    build.onResolve({ filter: SERVER_COMMANDS }, ({ resolveDir }) => ({
      path: path.join(resolveDir, "needs-package.ts"),
    }));
  },
};

/** Zod's messages in other languages would be a twentieth of the client. @type {import("esbuild").Plugin} */
const englishOnly = {
  name: "english-only",
  setup(build) {
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

/**
 * The command with its dependencies bundled in, for machines that have only Node: dist/client, and a script that installs it.
 * @param {string} root @returns {Promise<Map<string, Uint8Array>>} contents by path
 */
export async function buildClient(root) {
  const { build } = await import("esbuild");
  const folder = path.join(root, "dist", "client");
  /** @type {import("esbuild").BuildOptions & {write: false}} */
  const shared = {
    absWorkingDir: root,
    outdir: folder,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    write: false,
  };
  const built = await Promise.all([
    build({
      ...shared,
      entryPoints: { main: "lib/cli/main.ts" },
      format: "esm",
      splitting: true,
      // sh-syntax looks for main.wasm one folder above its own code.
      chunkNames: "chunks/[hash]",
      mainFields: ["module", "main"],
      banner: {
        js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
      },
      plugins: [withoutServer, englishOnly],
    }),
    build({ ...shared, entryPoints: { opencode: "lib/agents/clients/opencode/plugin.ts" }, format: "esm" }),
    build({
      ...shared,
      entryPoints: { skillgauge: "lib/cli/launch-client.ts" },
      format: "cjs",
      outExtension: { ".js": ".cjs" },
    }),
  ]);
  const { name, version, description } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  /** @type {Map<string, Uint8Array>} */
  const files = new Map([
    [path.join(folder, "package.json"), Buffer.from(JSON.stringify({ name, version, description, type: "module" }))],
    [path.join(folder, "main.wasm"), readFileSync(path.join(root, "node_modules/sh-syntax/main.wasm"))],
  ]);
  for (const { outputFiles } of built) for (const file of outputFiles) files.set(file.path, file.contents);
  const packed = Array.from(files, ([file, bytes]) => [
    path.relative(folder, file).replaceAll("\\", "/"),
    Buffer.from(bytes).toString("latin1"),
  ]);
  const compressed = brotliCompressSync(JSON.stringify(Object.fromEntries(packed)), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 5 },
  });
  const define = { CLIENT_FILES: JSON.stringify(compressed.toString("base64")) };
  // In a function, so that a download that was cut off fails to parse and does nothing.
  const installer = await build({
    ...shared,
    outdir: path.dirname(folder),
    entryPoints: ["lib/cli/install-client.ts"],
    format: "iife",
    minify: false,
    define,
  });
  for (const file of installer.outputFiles) files.set(file.path, file.contents);
  return files;
}
