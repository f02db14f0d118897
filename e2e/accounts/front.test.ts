import { expect, inject, onTestFinished, test } from "vitest";
import { openPostgres } from "@/db/postgres";
import { lockAttribution } from "@/lib/skills/attribution";
import { callAction } from "../support/actions";
import { createDatabase } from "../support/postgres";
import { ADMIN_KEY, startServer } from "../support/server";

const ADMIN = { name: "Admin", email: "admin@example.com", password: "a-test-password" };

async function serverWith(env) {
  const server = await startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")), ...env } });
  onTestFinished(() => server.stop());
  return server;
}

async function statuses(count, call) {
  const seen = [];
  for (let i = 0; i < count; i++) seen.push((await call(i)).status);
  return seen;
}

test("rate limits name themselves, and a forwarded address is not believed by default", async () => {
  const server = await serverWith({ SKILLGAUGE_MAX_ADDRESS_RATE: "3", SKILLGAUGE_MAX_KEY_RATE: "2" });
  const spoofing = (i) =>
    server.api("/skills", { key: i === 2 ? "wrong" : null, headers: { "x-forwarded-for": `192.0.2.${i}` } });
  expect(await statuses(4, spoofing)).toEqual([200, 200, 401, 429]);
  expect(await statuses(2, () => server.api("/skills"))).toEqual([200, 200]);
  const refused = await server.api("/skills");
  expect(refused.body).toMatchObject({ status: 429, detail: expect.stringContaining("SKILLGAUGE_MAX_KEY_RATE") });
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
});

test("behind a listed proxy, cookies are secure and failed sign-ins are limited by address and by account", async () => {
  const server = await serverWith({ SKILLGAUGE_TRUST_PROXY: "loopback", SKILLGAUGE_MAX_FAILED_SIGN_INS: "2" });
  const from = (address) => ({ "x-forwarded-proto": "https", "x-forwarded-for": address });
  const claim = { ...ADMIN, adminKey: ADMIN_KEY, visibility: "public" };
  expect((await callAction(server.url, "claimAction", { ...claim, adminKey: "wrong" }, from("192.0.2.9"))).status).toBe(
    401,
  );
  const { setCookie } = await callAction(server.url, "claimAction", claim, from("192.0.2.1"));
  expect(setCookie[0]).toMatch(/^__Secure-.*; Secure; HttpOnly; SameSite=lax/i);
  expect(
    (await callAction(server.url, "claimAction", { ...claim, email: "late@example.com" }, from("192.0.2.1"))).status,
  ).toBe(409);

  const signIn = (fields, address) => callAction(server.url, "signInAction", { ...ADMIN, ...fields }, from(address));
  expect(await statuses(3, () => signIn({}, "192.0.2.2"))).toEqual([200, 200, 200]);
  expect(await statuses(3, (i) => signIn({ email: `n${i}@example.com` }, "192.0.2.3"))).toEqual([401, 401, 429]);
  expect(await statuses(3, (i) => signIn({ password: "wrong" }, `192.0.2.${4 + i}`))).toEqual([401, 401, 429]);

  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'self'; script-src 'self' 'nonce-[^']+';/);
});

test("a spent address still signs in and serves people, and a spent key still serves its machines", async () => {
  const server = await serverWith({
    SKILLGAUGE_MAX_ADDRESS_RATE: "3",
    SKILLGAUGE_MAX_KEY_RATE: "4",
    SKILLGAUGE_MAX_MACHINE_RATE: "2",
  });
  const { setCookie } = await callAction(server.url, "claimAction", {
    ...ADMIN,
    adminKey: ADMIN_KEY,
    visibility: "public",
  });
  const cookie = setCookie[0].split(";")[0];
  const read = (headers = {}) => server.api("/skills", { key: null, headers });
  expect((await statuses(4, () => read())).at(-1)).toBe(429);
  expect((await fetch(`${server.url}/sign-in`)).status).toBe(200);
  expect((await read({ cookie })).status).toBe(200);
  expect((await read({ cookie: cookie.replace("=", "=x") })).status).toBe(429);

  const { key } = (await server.api("/keys", { json: { name: "fleet", role: "reporter" } })).body;
  await server.api("/machines", { json: { id: "foreign", agent: "claude" } });
  for (const id of ["m1", "m2"]) await server.api("/machines", { key, json: { id, agent: "claude" } });
  const report = (machine) =>
    server.api("/executions", {
      key,
      json: { skill: "a/b", success: true },
      headers: { "skillgauge-machine": machine },
    });
  expect(await statuses(5, () => report("m1"))).toEqual([200, 200, 200, 200, 429]);
  expect(await statuses(3, (i) => report(["m2", "unknown", "foreign"][i]))).toEqual([200, 429, 429]);
  expect((await server.api("/deployments/default/assignment?machine=m2", { key })).status).toBe(200);
  const env = { SKILLGAUGE_KEY: key, SKILLGAUGE_MACHINE: "m2" };
  expect((await server.cli(["retrieve", "x"], { env })).stderr).toContain("SKILLGAUGE_MAX_MACHINE_RATE");
});

test("small requests are answered as the routes answer them, and past capacity writers get 503 while reads go on", async () => {
  const url = await createDatabase(inject("postgresUrl"));
  const server = await serverWith({ DATABASE_URL: url, SKILLGAUGE_MAX_OPEN_REQUESTS: "4" });
  const run = { id: "1", skill: "a/b", success: true };
  await server.api("/executions", { json: run });
  for (const [route, body] of [
    ["/executions", JSON.stringify([run, { skill: "a/b" }])],
    ["/executions", ""],
    ["/ratings", '{"execution": "1", "rating": 4}'],
    ["/uses", "{"],
    ["/retrieve", '{"task": "x"}'],
    ["/tools/find_skills?deployment=none", '{"task": "x"}'],
  ]) {
    // An unknown parameter sends it through Next.
    const [short, long] = [
      await server.api(route, { body }),
      await server.api(`${route}${route.includes("?") ? "&" : "?"}x`, { body }),
    ];
    expect([short.headers.has("vary"), long.headers.has("vary")]).toEqual([false, true]);
    const seen = ({ status, headers, body }) => [route, status, headers.get("content-type"), body];
    expect(seen(short)).toEqual(seen(long));
  }

  const sync = "/deployments/default/assignment?machine=m";
  const etag = (await server.api(sync)).headers.get("etag");
  for (const [route, headers, status] of [
    [sync, {}, 200],
    [sync, { "if-none-match": `W/${etag}` }, 304],
    ["/deployments/none/assignment?machine=m", {}, 404],
  ]) {
    const [short, long] = [await server.api(route, { headers }), await server.api(`${route}&x`, { headers })];
    expect([short.status, short.headers.has("vary"), long.headers.has("vary")]).toEqual([status, false, true]);
    const seen = ({ status, headers, body }) => [status, headers.get("etag"), headers.get("cache-control"), body];
    expect(seen(short)).toEqual(seen(long));
  }

  const { db, close } = openPostgres(url);
  onTestFinished(close);
  const { writes } = await db.transaction(async (tx) => {
    await lockAttribution(tx);
    const writes = ["2", "3", "4"].map((id) => server.api("/executions", { json: { ...run, id } }));
    const refused = await Promise.race(writes);
    expect(refused.body).toMatchObject({ status: 503, detail: expect.stringContaining("MAX_OPEN_REQUESTS") });
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await server.api("/retrieve", { json: { task: "x" } })).status).toBe(200);
    return { writes };
  });
  expect((await Promise.all(writes)).map(({ status }) => status).sort()).toEqual([200, 200, 503]);
  expect((await server.api("/executions", { json: run })).status).toBe(200);
});

test("MCP is answered as its route answers it, and a subscription ends at once", async () => {
  const server = await serverWith({});
  const post = (query, message, headers = {}) =>
    fetch(`${server.url}/api/mcp${query}`, {
      method: "POST",
      body: typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message }),
      headers: {
        authorization: `Bearer ${ADMIN_KEY}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
    });
  const find = { id: 1, method: "tools/call", params: { name: "find_skills", arguments: { task: "x" } } };
  for (const [query, message, headers, status] of [
    ["", find, {}, 200],
    ["?deployment=none", find, {}, 200],
    ["", { method: "notifications/initialized" }, {}, 202],
    ["", "{", {}, 400],
    ["", find, { accept: "text/html" }, 406],
    ["", find, { "content-type": "text/plain" }, 415],
  ]) {
    const seen = async (reply) => [
      reply.status,
      reply.headers.has("vary"),
      reply.headers.get("content-type"),
      await reply.text(),
    ];
    const short = await seen(await post(query, message, headers));
    const long = await seen(await post(`${query || "?"}&x`, message, headers));
    expect([short, long]).toEqual([
      [status, false, ...long.slice(2)],
      [status, true, ...short.slice(2)],
    ]);
  }

  const [version, method] = ["2026-07-28", "subscriptions/listen"];
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const listen = { id: 2, method, params: { _meta, notifications: { toolsListChanged: true } } };
  const stream = await post("", listen, { "mcp-protocol-version": version, "mcp-method": method });
  expect(await stream.text()).toMatch(/acknowledged.*"resultType":"complete"/s);
});
