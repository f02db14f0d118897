import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { flushUsage } from "@/lib/accounts/keys/usage";
import { addLocalSecret, ensureLocalKey } from "@/lib/accounts/local-keys";
import { newKeySecret } from "@/lib/accounts/secrets";
import { AppError, messageOf } from "@/lib/common/errors";
import { pageStarted } from "@/lib/common/give-way";
import { instance } from "@/lib/common/settings/instance";
import { readLocalFile, writeLocalFile } from "@/lib/common/settings/local-server";
import { log } from "@/lib/common/settings/log";
import { dataDir, demoDir } from "@/lib/common/settings/paths";
import { type Backend, startBackend } from "./backend";
import { prepareRequest, trustedProxies } from "./front";
import { requestObserver } from "./request-log";
import { admitRequest, isUrgent } from "./throttle";
import { warmUp } from "./warm-up";

export type App = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface ServeOptions {
  host: string;
  port: number;
  demo: boolean;
  dev: boolean;
  /** Whether this process also runs jobs. */
  work: boolean;
  loadApp(address: string): Promise<App>;
}

export interface Serving {
  url: string;
  /** Set on the one start that generated it. */
  newAdminKey: string | null;
  storage: string;
  /** Settles once the search index is loaded. Requests are answered before that. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

const DRAIN_MS = 25_000;

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new AppError(
      "unavailable",
      `Cannot listen on ${host}:${port} (${messageOf(error)}). If Skillgauge is not running there already, set PORT or SKILLGAUGE_HOST.`,
    );
  });
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

/** Stops taking requests and waits for those in flight. */
async function drain(server: Server): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(deadline);
}

async function prepareKeys({ database: { db, driver } }: Backend, folder: string): Promise<string | null> {
  const { generated } = await ensureLocalKey(db, "admin", {
    configured: process.env.SKILLGAUGE_ADMIN_KEY,
    keep: (secret) => writeLocalFile(folder, "admin.key", secret),
  });
  const keep = (secret: string): Promise<void> => writeLocalFile(folder, "reporter.key", secret);
  const isLost = driver === "pglite" && !(await readLocalFile(folder, "reporter.key"));
  const needsNew = isLost && !(await addLocalSecret(db, "reporter", keep));
  await ensureLocalKey(db, "reporter", { configured: needsNew ? newKeySecret() : undefined, keep });
  return generated;
}

export async function serve(options: ServeOptions): Promise<Serving> {
  const folder = options.demo ? demoDir() : dataDir();
  const url = options.demo ? undefined : process.env.DATABASE_URL;
  const trust = trustedProxies();
  instance.demo = options.demo;
  instance.loopback = /^(127\.[\d.]+|::1|localhost)$/.test(options.host);

  let answer: RequestListener = (_, response) =>
    response.writeHead(503, { "retry-after": "2" }).end("Skillgauge is starting.");
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => answer(request, response));
  // The port comes first. If an earlier release still has it, this start must not migrate that one's database.
  const address = await listen(server, options.host, options.port);
  let backend: Backend | undefined;
  try {
    const demo = options.demo ? await import("@/lib/demo/seed") : undefined;
    await demo?.discardStaleDemo(folder);
    backend = await startBackend({ url, dataDir: folder, work: options.work || !url });
    const { database, stop } = backend;
    const { db } = database;
    // The keys come last: a start that fails must not use up the admin key's one showing.
    const app = await options.loadApp(address);
    const newAdminKey = await prepareKeys(backend, folder);
    await demo?.seedDemo(db, await actorOfKey(db, (await readLocalFile(folder, "admin.key")) ?? ""), folder);
    await writeLocalFile(folder, "server.url", address);
    const observe = requestObserver();
    answer = (request, response) => {
      observe(request, response);
      if (!url && isUrgent(request)) response.once("close", pageStarted());
      prepareRequest(request, response, trust, options.dev);
      admitRequest(db, request, response, () => app(request, response)).catch((err: unknown) => {
        log.error({ err }, "request failed");
        response.destroy();
      });
    };
    return {
      url: address,
      newAdminKey,
      storage: url ? "PostgreSQL" : `embedded, in ${folder}`,
      ready: warmUp(db),
      stop: () =>
        drain(server)
          .then(() => flushUsage(db))
          .then(stop),
    };
  } catch (error) {
    server.close().closeAllConnections();
    await backend?.stop();
    throw error;
  }
}
