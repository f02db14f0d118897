import type { Command } from "commander";
import { AppError } from "@/lib/common/errors";
import { packageRoot } from "@/lib/common/settings/paths";
import { print, styled } from "@/lib/common/terminal";
import { limitHeapGrowth } from "@/lib/server/heap-growth";
import { type App, serve } from "@/lib/server/serve";
import { stopOnSignal } from "../until-stopped";

interface Options {
  port?: string;
  host?: string;
  demo?: boolean;
  dev?: boolean;
  worker: boolean;
}

/** The one place in `lib` that knows the app is Next's. */
async function loadApp(dev: boolean, address: string): Promise<App> {
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Next calls itself, with the person's cookies, after an action redirects. It would assume localhost:3000.
    __NEXT_PRIVATE_ORIGIN: address,
  });
  const { hostname, port } = new URL(address);
  const { default: next } = await import("next");
  const app = next({ dev, dir: packageRoot(), hostname, port: Number(port || 80) });
  await app.prepare();
  return app.getRequestHandler();
}

async function run({ demo = false, dev = false, worker, ...options }: Options): Promise<void> {
  const port = options.port ?? (process.env.PORT || "3000");
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new AppError("invalid", `The port must be 0 to 65535, not "${port}".`);
  const host = options.host ?? (process.env.SKILLGAUGE_HOST || "127.0.0.1");
  limitHeapGrowth();
  const serving = await serve({
    host,
    port: Number(port),
    demo,
    dev,
    work: worker,
    loadApp: (address) => loadApp(dev, address),
  });
  stopOnSignal(serving.stop);
  print(`Database: ${serving.storage}${demo ? " (sample data)" : ""}`);
  if (serving.newAdminKey) {
    print(`Admin key, shown only this once: ${styled("bold", serving.newAdminKey)}`);
    print(
      demo
        ? "It opens only this sample, on its page /claim. Your own instance will have another."
        : "Use it on the page /claim to become the first admin.",
    );
  }
  await serving.ready;
  print(`Skillgauge is ready at ${styled("bold", serving.url)}`);
}

export function define(command: Command): void {
  command
    .option("--demo", "serve a labelled sample from a database of its own")
    .option("--port <port>", "instead of PORT (3000)")
    .option("--host <host>", "instead of SKILLGAUGE_HOST (127.0.0.1)")
    .option("--no-worker", "on PostgreSQL, leave jobs to `skillgauge worker`")
    .option("--dev", "in a checkout, reload pages as their source changes")
    .action(run);
}
