import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { ALL_OPERATIONS } from "@/lib/server/operations";
import { builtActions, callAction, urlOf } from "../support/actions";
import { createDatabase } from "../support/postgres";
import { ADMIN_KEY, startServer, type TestServer } from "../support/server";

const ROOT = path.resolve(import.meta.dirname, "../..");
const SOURCES = ["app", "components"]
  .flatMap((folder) => readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.tsx?$/.test(file));
const text = (file) => readFileSync(path.join(ROOT, file), "utf8");

const CURATORS = ["curator", "curator key", "admin", "admin key"];
const MEMBERS = ["author", "author key", "reporter key", ...CURATORS];
/** Written out here, apart from the product's own table. The instance is private. */
const ALLOWED = {
  open: ["visitor", ...MEMBERS],
  read: MEMBERS,
  report: MEMBERS,
  member: ["author", ...CURATORS],
  author: ["author", "author key", ...CURATORS],
  curate: CURATORS,
  administer: ["admin", "admin key"],
};

let server: TestServer;
const callers = { visitor: {} };
let revoked: string;

beforeAll(async () => {
  server = await startServer({
    env: {
      DATABASE_URL: await createDatabase(inject("postgresUrl")),
      SKILLGAUGE_MAX_ADDRESS_RATE: "100000",
      SKILLGAUGE_LOG_LEVEL: "info",
    },
  });
  const person = (role) => ({ name: role, email: `${role}@example.com`, password: "a-test-password" });
  const signedIn = ({ cookie }) => ({ cookie, "sec-fetch-site": "same-origin" });
  callers.admin = signedIn(
    await callAction(server.url, "claimAction", { ...person("admin"), adminKey: ADMIN_KEY, visibility: "private" }),
  );
  for (const role of ["author", "curator"]) {
    const token = new URL((await server.api("/invitations", { json: { role } })).body.url).searchParams.get("token");
    callers[role] = signedIn(await callAction(server.url, "joinAction", { ...person(role), token }));
  }
  const makeKey = async (role) => (await server.api("/keys", { json: { name: role, role } })).body;
  for (const role of ["reporter", "author", "curator"])
    callers[`${role} key`] = { authorization: `Bearer ${(await makeKey(role)).key}` };
  callers["admin key"] = { authorization: `Bearer ${ADMIN_KEY}` };
  const doomed = await makeKey("curator");
  await server.api(`/keys/${doomed.id}`, { method: "DELETE" });
  revoked = doomed.key;
});
afterAll(() => server.stop());

async function expectRule(name, access, statusAs) {
  expect(Object.keys(ALLOWED), `${name} has no rule`).toContain(access);
  for (const [caller, headers] of Object.entries(callers)) {
    const status = await statusAs(headers);
    const expected = ALLOWED[access].includes(caller) ? "let in" : caller === "visitor" ? 401 : 403;
    expect.soft([401, 403].includes(status) ? status : "let in", `${name} as ${caller}`).toBe(expected);
  }
}

describe("everything in the source has a rule, and keeps to it for every role", () => {
  const open = [];

  test("routes", async () => {
    const documented = [];
    for (const file of SOURCES.filter((file) => file.endsWith("/route.ts"))) {
      const handlers = Object.entries(await import(path.join(ROOT, file))).filter(([name]) => /^[A-Z]+$/.test(name));
      expect(handlers, file).not.toEqual([]);
      for (const [method, { access }] of handlers) {
        const name = `${method} ${urlOf(file)}`;
        const statusAs = async (headers) => {
          const response = await fetch(server.url + urlOf(file), { method, headers, redirect: "manual" });
          await response.body?.cancel();
          expect.soft(response.status, name).toBeLessThan(500);
          return response.status;
        };
        if (file.startsWith("app/api/v1/") && !file.includes("openapi")) documented.push(`${name} ${access}`);
        if (access === "open") open.push(name);
        else await expectRule(name, access, statusAs);
        expect(await statusAs({ authorization: `Bearer ${revoked}` }), name).toBe(401);
      }
    }
    const declared = ALL_OPERATIONS.map(
      ({ method, path, access }) => `${method} /api/v1${path.replace(/\{\w+\}/g, "999")} ${access}`,
    );
    expect(documented.sort()).toEqual(declared.sort());
  });

  test("server actions", async () => {
    const files = SOURCES.filter((file) => /["']use server["']/.test(text(file)));
    for (const file of files) expect(text(file), `${file} declares an action inline`).toMatch(/^"use server";/);
    expect(builtActions().length).toBeGreaterThan(20);
    for (const file of files) {
      for (const [name, { access }] of Object.entries(await import(path.join(ROOT, file)))) {
        const built = builtActions().find((action) => action.name === name && action.file.endsWith(file));
        expect(built, `${name} is not in the build`).toBeDefined();
        if (access === "open") open.push(name);
        else
          await expectRule(name, access, async (headers) => (await callAction(server.url, built, {}, headers)).status);
      }
    }
  });

  test("pages", async () => {
    for (const file of SOURCES.filter((file) => file.endsWith("/page.tsx"))) {
      const access = /await viewer\("(\w+)"\)/.exec(text(file))?.[1];
      if (access === "open") open.push(urlOf(file));
      await expectRule(urlOf(file), access, async (headers) => {
        const response = await fetch(server.url + urlOf(file), { headers, redirect: "manual" });
        await response.arrayBuffer();
        expect.soft(response.status, urlOf(file)).toBeLessThan(500);
        return response.headers.get("location")?.startsWith("/sign-in?next=") ? 401 : response.status;
      });
    }
  });

  test("a stranger to a private instance gets only the ways in, health, and feeds whose address is the secret", async () => {
    expect(open.sort()).toMatchInlineSnapshot(`
      [
        "/claim",
        "/join",
        "/reset",
        "/sign-in",
        "GET /api/auth/callback/oidc",
        "GET /api/health",
        "GET /api/v1/client",
        "GET /d/999/.well-known/agent-skills/index.json",
        "GET /d/999/archives/999",
        "POST /api/v1/machines/keys",
        "claimAction",
        "joinAction",
        "providerSignInAction",
        "resetAction",
        "sampleSignInAction",
        "signInAction",
        "signOutAction",
      ]
    `);
    expect((await fetch(`${server.url}/d/default/.well-known/agent-skills/index.json`)).status).toBe(404);
  });
});

test("another site cannot write with a person's cookie", async () => {
  const headers = { ...callers.admin, "sec-fetch-site": "cross-site" };
  expect((await server.api("/keys", { key: null, headers, json: { name: "x", role: "curator" } })).status).toBe(403);
});

test("no key or password has reached the log", () => {
  expect(server.output()).not.toMatch(new RegExp(`sg_[0-9a-f]{20}|a-test-password|${ADMIN_KEY}`));
});
