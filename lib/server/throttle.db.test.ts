import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { keys } from "@/db/schema/accounts";
import { executions } from "@/db/schema/runs";
import { testDatabase } from "@/db/testing/database";
import { authenticate } from "@/lib/accounts/authenticate";
import { testActor } from "@/lib/accounts/testing/actors";
import { TICKET_HEADER } from "@/lib/common/settings/instance";
import { ingestRecords } from "@/lib/runs/ingest";
import { runsOf } from "@/lib/runs/testing/runs";
import { lockAttribution } from "@/lib/skills/attribution";
import { admitRequest } from "./throttle";

const t = testDatabase();

/** The headers that a handler gets once the throttle has seen the request. */
async function admitted(secret: string, sent = {}) {
  const request = {
    method: "POST",
    url: "/api/v1/trials",
    headers: { authorization: `Bearer ${secret}`, ...sent },
  };
  const answer = vi.fn(async () => {});
  await admitRequest(t.db, request, new EventEmitter(), answer);
  expect(answer).toHaveBeenCalledOnce();
  return new Headers(request.headers);
}

const revoke = ({ key }) => t.db.update(keys).set({ revokedAt: new Date() }).where(eq(keys.id, key.id));

test("a key is looked up once, from the throttle to the stored run", async () => {
  const { secret } = await testActor(t.db, "reporter");
  const prepared = vi.spyOn(t.db.session, "prepareQuery");
  const actor = await authenticate(t.db, await admitted(secret));
  expect((await ingestRecords(t.db, actor, runsOf("a/b", 1))).accepted).toBe(1);
  const lookups = prepared.mock.calls.filter(([query]) => /from "?keys\b/.test(query.sql));
  prepared.mockRestore();
  expect(lookups).toHaveLength(1);
});

test("a ticket is good only beside its own key", async () => {
  const [admin, reporter] = [await testActor(t.db), await testActor(t.db, "reporter")];
  const ticket = async () => ({ [TICKET_HEADER]: (await admitted(admin.secret)).get(TICKET_HEADER) });
  const roleOf = async (headers) => (await authenticate(t.db, new Headers(headers))).role;
  expect(await roleOf(await ticket())).toBe("visitor");
  expect(await roleOf({ ...(await ticket()), authorization: `Bearer ${reporter.secret}` })).toBe("reporter");
  expect(await roleOf(await admitted(reporter.secret, await ticket()))).toBe("reporter");
});

test("a revoked key stops at once: in a new request, with a used ticket, and in a request that dawdles", async () => {
  const reporter = await testActor(t.db, "reporter");
  const [used, slow] = [await admitted(reporter.secret), await admitted(reporter.secret)];
  await authenticate(t.db, used);
  await revoke(reporter);
  await expect(authenticate(t.db, used)).rejects.toThrow("revoked");
  await expect(authenticate(t.db, await admitted(reporter.secret))).rejects.toThrow("revoked");
  await sleep(1100);
  await expect(authenticate(t.db, slow)).rejects.toThrow("revoked");
});

test("trust that is withdrawn after the lookup applies to the request's runs", async () => {
  const reporter = await testActor(t.db, "reporter");
  await t.db.transaction(async (tx) => {
    await lockAttribution(tx);
    await tx.update(keys).set({ trusted: false });
  });
  await ingestRecords(t.db, reporter, runsOf("a/b", 1));
  expect(await t.db.select().from(executions)).toMatchObject([{ trusted: false }]);
});
