#!/usr/bin/env node
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const args = process.argv.slice(2);
process.env.SKILLGAUGE_ROOT = root;

async function start() {
  // A package comes built. A checkout installs and builds whatever is missing or stale.
  if (existsSync(path.join(root, "lib"))) {
    const { ensureCommand, ensureDependencies, ensureWebApp } = await import("../scripts/checkout.mjs");
    ensureDependencies();
    await ensureCommand();
    if (args[0] === "serve" && !args.some((arg) => ["--dev", "--help", "-h"].includes(arg))) ensureWebApp();
  }

  const { main } = await import(new URL("../dist/main.js", import.meta.url).href);
  await main(args);
}

// An agent waits for its hook and its sync, so those are never held up by a check for changes or a build.
const client = path.join(root, "dist", "client", "skillgauge.cjs");
if ((args[0] === "hook" || args[0] === "sync") && existsSync(client)) createRequire(import.meta.url)(client);
else await start();
