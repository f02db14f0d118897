import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, type ErrorKind, messageOf, STATUS_OF } from "@/lib/common/errors";
import { readLocalFile } from "@/lib/common/settings/local-server";
import { dataDir, demoDir } from "@/lib/common/settings/paths";
import { note } from "@/lib/common/terminal";
import { withoutEndSlashes } from "@/lib/common/text";
import { readSavedServer } from "./saved-server";

export interface Server {
  url: string;
  key: string | undefined;
  /** It is the one that `connect` saved. */
  isSaved?: boolean;
}

export interface Call {
  method?: string;
  query?: Record<string, string | number | boolean | undefined>;
  json?: unknown;
  body?: string | Uint8Array;
  contentType?: string;
  /** Tries again this often if the server is away or busy. Only for calls that are safe to repeat. */
  retries?: number;
  timeoutMs?: number;
}

export const sameServer = (a: string, b: string): boolean =>
  a.replace("//localhost", "//127.0.0.1") === b.replace("//localhost", "//127.0.0.1");

/** The server in SKILLGAUGE_URL, else this machine's, else the one that `connect` saved. A key found on disk goes only to the server that left it there. */
export async function findServer(role: "admin" | "reporter" = "admin"): Promise<Server> {
  const given = withoutEndSlashes(process.env.SKILLGAUGE_URL?.trim() ?? "");
  if (given && !/^https?:\/\/./.test(given))
    throw new AppError("invalid", "SKILLGAUGE_URL must start with http:// or https://.");
  const givenKey = process.env.SKILLGAUGE_KEY?.trim() || undefined;
  if (givenKey && !/^[\x21-\x7e ]+$/.test(givenKey))
    throw new AppError("invalid", "SKILLGAUGE_KEY holds characters that no key has.");
  for (const folder of [dataDir(), demoDir()]) {
    const url = await readLocalFile(folder, "server.url");
    if (!url || (given && !sameServer(url, given))) continue;
    if (folder === demoDir()) note("Talking to the demo: its data is a sample, and is replaced daily.");
    return { url, key: givenKey ?? (await readLocalFile(folder, `${role}.key`)) };
  }
  // An empty SKILLGAUGE_URL is a hook's: it belongs to this machine's server, even while that is down.
  const saved = process.env.SKILLGAUGE_URL === "" ? undefined : await readSavedServer();
  if (saved && (!given || sameServer(saved.url, given)))
    return { url: saved.url, key: givenKey ?? saved.key, isSaved: true };
  return { url: given || `http://127.0.0.1:${process.env.PORT || 3000}`, key: givenKey };
}

/** The instance's key is preferred to the demo's, so it is refused while the demo has taken over the address. */
async function keyHint(server: Server): Promise<string> {
  const hint = " The command takes its key from SKILLGAUGE_KEY.";
  const urls = await Promise.all([dataDir(), demoDir()].map((folder) => readLocalFile(folder, "server.url")));
  if (process.env.SKILLGAUGE_KEY?.trim() || !urls.every((url) => url && sameServer(url, server.url))) return hint;
  return `${hint} If the demo is running at this address, stop it and start your own instance, or use the key in ${join(/* turbopackIgnore: true */ demoDir(), "admin.key")}.`;
}

async function sendOnce(server: Server, path: string, call: Call): Promise<Response> {
  const url = new URL(`${server.url}/api/v1${path}`);
  for (const [name, value] of Object.entries(call.query ?? {}))
    if (value !== undefined) url.searchParams.set(name, String(value));
  const body = call.json === undefined ? call.body : JSON.stringify(call.json);
  const machine = /^[\w-]+$/.exec(process.env.SKILLGAUGE_MACHINE ?? "")?.[0];
  const response = await fetch(url, {
    method: call.method ?? (body === undefined ? "GET" : "POST"),
    body: body as BodyInit | undefined,
    headers: {
      "content-type": call.contentType ?? "application/json",
      ...(server.key && { authorization: `Bearer ${server.key}` }),
      ...(machine && { "skillgauge-machine": machine }),
    },
    signal: call.timeoutMs ? AbortSignal.timeout(call.timeoutMs) : undefined,
  }).catch((error: Error) => {
    throw new AppError(
      "unavailable",
      `No Skillgauge answers at ${server.url} (${messageOf(error.cause ?? error)}). Start it, or set SKILLGAUGE_URL.`,
    );
  });
  // A 422 in plain JSON is an answer, listing the rejected records.
  if (response.ok || (response.status === 422 && response.headers.get("content-type")?.startsWith("application/json")))
    return response;
  const problem = (await response.json().catch(() => ({}))) as Record<string, unknown>;
  const kind = Object.entries(STATUS_OF).find(([, status]) => status === response.status)?.[0] ?? "unavailable";
  const hint = response.status === 401 ? await keyHint(server) : "";
  throw new AppError(
    kind as ErrorKind,
    `${problem.detail ?? `${server.url} answered ${response.status}.`}${hint}`,
    problem,
  );
}

/** Calls a route under /api/v1. A problem reply becomes an AppError. */
export async function send(server: Server, path: string, call: Call = {}): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await sendOnce(server, path, call);
    } catch (error) {
      const { kind, extra } = error as AppError;
      if (attempt >= (call.retries ?? 0) || (kind !== "unavailable" && kind !== "rate_limited")) throw error;
      const seconds = Number(extra.retryAfter) || Math.min(8, 0.5 * 2 ** attempt);
      note(`${messageOf(error)} Trying again in ${seconds} s.`);
      await sleep(seconds * 1000);
    }
  }
}

export async function callApi<Reply>(server: Server, path: string, call: Call = {}): Promise<Reply> {
  return (await (await send(server, path, call)).json()) as Reply;
}
