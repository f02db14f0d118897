import type { IncomingMessage, ServerResponse } from "node:http";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { agentsApi } from "@/lib/agents/api";
import { callTool } from "@/lib/agents/mcp/call-tool";
import { answerMcp } from "@/lib/agents/mcp/http";
import { TOOL_NAMES } from "@/lib/agents/mcp/tools";
import { takeSightings } from "@/lib/agents/uses/take-sightings";
import type { Operation } from "@/lib/api/operation";
import { ORIGIN_HEADER } from "@/lib/common/settings/instance";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { readJsonBody } from "@/lib/decoding/read-json-body";
import { gateApi } from "@/lib/gate/api";
import { retrieve } from "@/lib/gate/retrieval/retrieve";
import { assignmentFor } from "@/lib/machines/assignment";
import { assignmentReply } from "@/lib/machines/assignment-reply";
import { runsApi } from "@/lib/runs/api";
import { ingestBody } from "@/lib/runs/ingest";
import { rateRun } from "@/lib/runs/rate-run";
import { headersOf } from "./front";
import { sendResponse } from "./send-response";

const SMALL_BYTES = 32 * 1024;
const PLAIN_URL = /^([\w/]+)(?:\?deployment=([\w-]{1,100}))?$/;
const SYNC_URL = /^\/api\/v1\/deployments\/([\w-]{1,100})\/assignment\?machine=([\w-]{1,100})$/;

interface Call {
  db: Db;
  actor: Actor;
  request: IncomingMessage;
  body: Buffer[];
  deployment?: string;
}

type Road = Pick<Operation, "access"> & { answer(call: Call): Promise<[reply: object, status?: number] | Response> };

const takingJson =
  (operation: (db: Db, actor: Actor, input: never) => Promise<object>): Road["answer"] =>
  async ({ db, actor, body }) => [await operation(db, actor, await readJsonBody<never>(body))];

const API_ROADS: (Road & { path: string })[] = [
  {
    ...runsApi.log,
    async answer({ db, actor, body }) {
      const result = await ingestBody(db, actor, body);
      return [result, intakeStatus(result)];
    },
  },
  { ...runsApi.rate, answer: takingJson(rateRun) },
  { ...agentsApi.uses, answer: takingJson(takeSightings) },
  { ...gateApi.retrieve, answer: takingJson(retrieve) },
  ...TOOL_NAMES.map((name) => ({
    ...agentsApi.callTool,
    path: `/tools/${name}`,
    async answer({ db, actor, body, deployment }: Call): Promise<[object]> {
      return [await callTool(db, actor, { name, input: await readJsonBody(body), deployment })];
    },
  })),
];

/** Its reply is sent whole. None stays open, since the server offers nothing to subscribe to. */
const MCP: Road = {
  access: "read",
  async answer({ db, actor, request, body, deployment }) {
    const sent = new Request(`${request.headers[ORIGIN_HEADER]}${request.url}`, {
      method: "POST",
      headers: headersOf(request),
    });
    return answerMcp(db, actor, { request: sent, body: await readJsonBody(body), deployment });
  },
};

const BY_URL = new Map<string, Road>(API_ROADS.map((road) => [`/api/v1${road.path}`, road])).set("/api/mcp", MCP);

/**
 * Answers what agents send all day without Next, whose routing costs several times what such a request does. It takes
 * only a small body, and no query but a deployment's or a machine's name. For the rest it gives false, and the route
 * under `app/` calls the same operation.
 */
export async function takeShortRoad(
  db: Db,
  actor: Actor,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const [, followed, machine] = (request.method === "GET" && SYNC_URL.exec(request.url ?? "")) || [];
  if (followed) {
    const edition = await assignmentFor(db, actor, followed, { machine });
    await sendResponse(response, assignmentReply(edition, headersOf(request)));
    return true;
  }
  const [, path = "", deployment] = PLAIN_URL.exec(request.url ?? "") ?? [];
  const road = request.method === "POST" && BY_URL.get(path);
  if (!road || !(Number(request.headers["content-length"]) <= SMALL_BYTES)) return false;
  permit(actor, road.access);
  const body = request.complete ? [request.read() ?? Buffer.alloc(0)] : await request.toArray();
  const answer = await road.answer({ db, actor, request, body, deployment });
  if (!Array.isArray(answer)) await sendResponse(response, answer);
  else {
    response.statusCode = answer[1] ?? 200;
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer[0]));
  }
  return true;
}
