import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { currentDatabase, type Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { authenticate } from "@/lib/accounts/authenticate";
import type { Access } from "@/lib/api/access";
import type { Operation } from "@/lib/api/operation";
import { problemResponse } from "@/lib/api/problem";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { originOf } from "@/lib/common/settings/instance";
import { limit } from "@/lib/common/settings/limits";
import { storable } from "@/lib/common/text";
import { type Bytes, capped } from "@/lib/decoding/decode";
import { readJsonBody } from "@/lib/decoding/read-json-body";

export interface RouteCall<Query, Body> {
  db: Db;
  actor: Actor;
  request: Request;
  params: Record<string, string>;
  query: Query;
  /** The body as sent, within the request limit. */
  bytes(): Bytes;
  /** The body as JSON, within the limits, for the operation to validate. */
  json(): Promise<Body>;
}

type Rule = { access: Access; query?: z.ZodObject; body?: z.ZodType; reply?: Operation["reply"]; status?: number };
type QueryOf<R extends Rule> = R["query"] extends z.ZodObject ? z.output<R["query"]> : undefined;
type BodyOf<R extends Rule> = R["body"] extends z.ZodType ? Input<R["body"]> : unknown;
type ReplyOf<R extends Rule> = Response | (R["reply"] extends z.ZodType ? z.output<R["reply"]> : object);
type Handler = (request: Request, context: { params: Promise<unknown> }) => Promise<Response>;

/** A browser sends its cookie with requests that other sites cause, so a person's writes must come from here. */
function refuseOtherSites(request: Request, actor: Actor): void {
  if (!actor.personId || request.method === "GET" || request.method === "HEAD") return;
  const site = request.headers.get("sec-fetch-site");
  if (site ? site === "same-origin" : request.headers.get("origin") === originOf(request.headers)) return;
  throw new AppError("forbidden", "A signed-in request must come from this site's own pages. Scripts use a key.");
}

/** Leaves the stream open when a limit stops the reading, so that the refusal can still be sent. */
function bodyOf(request: Request): Bytes {
  const body = request.body as unknown as import("node:stream/web").ReadableStream<Uint8Array> | null;
  return capped(body?.values({ preventCancel: true }) ?? []);
}

/**
 * Reads and drops what a refusal left unread, while the reply goes out. Otherwise the connection stalls, and the client
 * sees a reset or a hang instead of the refusal. A body far past the limit is cut off.
 */
async function discardRest(request: Request): Promise<void> {
  if (!request.body || !request.bodyUsed) return;
  // The reading that a refusal interrupted lets go of the stream a moment later.
  for (let tries = 0; request.body.locked && tries < 20; tries++) await sleep(10);
  let allowance = 4 * limit("requestBytes");
  const counter = new WritableStream<Uint8Array>({
    write(piece) {
      allowance -= piece.length;
      if (allowance < 0) throw new Error("The body does not end.");
    },
  });
  await request.body.pipeTo(counter).catch(() => {});
}

function cleaned(entries: Iterable<[string, unknown]>): Record<string, string> {
  return Object.fromEntries(
    [...entries].filter(([, value]) => value !== "").map(([name, value]) => [name, storable([value].flat().join("/"))]),
  );
}

/** Every route: authenticate, permit before the body is read, validate the query, and turn errors into problems. */
export function apiRoute<R extends Rule>(
  rule: R,
  handle: (call: RouteCall<QueryOf<R>, BodyOf<R>>) => Promise<ReplyOf<R>>,
): Handler {
  const handler: Handler = async (request, context) => {
    try {
      const { db } = currentDatabase();
      const actor = await authenticate(db, request.headers);
      permit(actor, rule.access);
      refuseOtherSites(request, actor);
      const reply = await handle({
        db,
        actor,
        request,
        params: cleaned(Object.entries((await context.params) ?? {})),
        query: (rule.query && parse(rule.query, cleaned(new URL(request.url).searchParams))) as QueryOf<R>,
        bytes: () => bodyOf(request),
        json: () => readJsonBody(bodyOf(request)),
      });
      return reply instanceof Response ? reply : Response.json(reply, { status: rule.status });
    } catch (error) {
      return problemResponse(error);
    } finally {
      void discardRest(request);
    }
  };
  return Object.assign(handler, { access: rule.access });
}

/** The id in a path that has `{owner}/{name}`. */
export function skillParam(params: Record<string, string>): string {
  return `${params.owner}/${params.name}`;
}

export function download(body: BodyInit, type: string, fileName: string): Response {
  const disposition = `attachment; filename="${fileName.replace(/[^\w.-]+/g, "_")}"`;
  return new Response(body, { headers: { "content-type": type, "content-disposition": disposition } });
}
