import type { IncomingMessage } from "node:http";
import path from "node:path";
import type { Server } from "@/lib/client/client";
import type { Follower, SyncState } from "./state";
import { survey } from "./survey";

export interface Answer {
  status: number;
  etag?: string;
  body: string;
}

const LONGEST_REPLY = 64 * 2 ** 20;

/** With `node:http`, since loading `fetch` alone takes about as long as starting Node. It rejects on any delay or fault. */
export async function quickRequest(
  { url, key }: Server,
  route: string,
  timeoutMs: number,
  { json, headers }: { json?: object; headers?: object } = {},
): Promise<Answer> {
  const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const options = {
    method: json ? "POST" : "GET",
    agent: false,
    signal: AbortSignal.timeout(timeoutMs),
    headers: {
      ...headers,
      ...(json && { "content-type": "application/json" }),
      ...(key && { authorization: `Bearer ${key}` }),
    },
  };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(`${url}/api/v1${route}`, options, resolve)
      .on("error", reject)
      .end(json && JSON.stringify(json));
  });
  let body = "";
  for await (const piece of reply.setEncoding("utf8")) {
    body += piece;
    if (body.length > LONGEST_REPLY) throw new Error("The reply does not end.");
  }
  return { status: reply.statusCode ?? 0, etag: reply.headers.etag, body };
}

/** 304 unless something has changed. */
export function askForAssignment(
  server: Server,
  { deployment, machine }: Follower,
  { etag }: SyncState,
  timeoutMs: number,
  dryRun = false,
): Promise<Answer> {
  const query = `?machine=${encodeURIComponent(machine)}${dryRun ? "&dryRun=true" : ""}`;
  const headers = { "skillgauge-reports": "inventory", ...(etag && { "if-none-match": etag }) };
  return quickRequest(server, `/deployments/${encodeURIComponent(deployment)}/assignment${query}`, timeoutMs, {
    headers,
  });
}

/** Whether the skills that the agent sees from this folder are just as the last sync left them. */
export function isDiskUnchanged({ places }: Follower, { skills }: SyncState, cwd: string): boolean {
  const roots = places.roots(cwd);
  const known = new Map(
    skills
      .filter(({ folder }) => roots.some((root) => folder.startsWith(root.folder + path.sep)))
      .map(({ folder, stamp }) => [folder, stamp]),
  );
  const found = survey(roots);
  return found.length === known.size && found.every(({ folder, stamp }) => known.get(folder) === stamp);
}
