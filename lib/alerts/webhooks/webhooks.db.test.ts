import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { webhookDeliveries } from "@/db/schema/alerts";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { closeAlert, openAlert } from "../raise";
import { checkedLookup, webhookUrl } from "./address";
import { deliverDue, RETRY_SECONDS } from "./deliver";
import { addWebhook, listWebhooks, removeWebhook, testWebhook } from "./manage";
import { post } from "./post";

const t = testDatabase();
const ORIGIN = "https://skills.example.com";
const ALERT = { kind: "new_gap", subject: "1", summary: "No skill for <!channel> & @here", path: "/today" };

async function receiver(answer = (response, _nth) => response.end()) {
  const heard = [];
  const server = createServer(async (request, response) => {
    answer(response, heard.push({ path: request.url, headers: request.headers, body: await text(request) }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { heard, url: `http://127.0.0.1:${server.address().port}/a-secret-path` };
}

const log = async () => (await listWebhooks(t.db, SYSTEM)).deliveries;

test("an alert's opening and closing each arrive once, signed", async () => {
  const { heard, url } = await receiver();
  const { secret } = await addWebhook(t.db, SYSTEM, { url }, ORIGIN);
  for (const _ of [1, 2]) await openAlert(t.db, ALERT);
  for (const _ of [1, 2]) await closeAlert(t.db, ALERT, "It is filled.");
  await Promise.all([deliverDue(t.db), deliverDue(t.db)]);
  const messages = heard.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(messages.map(({ type }) => type).sort()).toEqual(["alert.closed", "alert.opened"]);
  expect(messages[0].data).toMatchObject({ kind: "new_gap", summary: ALERT.summary, url: `${ORIGIN}/today` });
  expect(JSON.stringify(await listWebhooks(t.db, SYSTEM))).not.toMatch(/a-secret-path|whsec/);
});

test("users' text cannot mention or link in Slack's format", async () => {
  const { heard, url } = await receiver();
  await addWebhook(t.db, SYSTEM, { url, format: "slack" }, ORIGIN);
  await openAlert(t.db, ALERT);
  await deliverDue(t.db);
  expect(JSON.parse(heard[0].body)).toMatchObject({
    text: `No skill for &lt;!channel&gt; &amp; @\u200Bhere\n<${ORIGIN}/today>`,
    mrkdwn: false,
  });
});

test.each([
  [3, "delivered", 3],
  [99, "given_up", RETRY_SECONDS.length + 1],
])("a receiver that first takes attempt %d is tried again later, under one id: %s", async (takes, state, attempts) => {
  const { heard, url } = await receiver((response, nth) => response.writeHead(nth < takes ? 503 : 204).end());
  await addWebhook(t.db, SYSTEM, { url }, ORIGIN);
  await openAlert(t.db, ALERT);
  for (const _ of [1, 2]) await deliverDue(t.db);
  expect(await log()).toMatchObject([{ state: "waiting", attempts: 1, outcome: "It answered 503." }]);
  while ((await log())[0].state === "waiting") {
    await t.db.update(webhookDeliveries).set({ nextAt: new Date() });
    await deliverDue(t.db);
  }
  expect(await log()).toMatchObject([{ state, attempts }]);
  expect(heard.map(({ headers }) => headers["webhook-id"])).toEqual(
    Array(attempts).fill(heard[0].headers["webhook-id"]),
  );
});

test("a redirect is not followed, and a receiver that hangs is given up on", async () => {
  const target = await receiver();
  const { url } = await receiver((response) => response.writeHead(307, { location: target.url }).end());
  const { id, secret } = await addWebhook(t.db, SYSTEM, { url }, ORIGIN);
  expect(await testWebhook(t.db, SYSTEM, id)).toMatchObject({
    state: "given_up",
    outcome: expect.stringContaining("not followed"),
  });
  expect(target.heard).toEqual([]);
  const hanging = await receiver(() => {});
  expect(await post({ url: hanging.url, secret }, { messageId: "m", body: "{}" }, 100)).toEqual({
    delivered: false,
    answered: false,
    outcome: "No answer within 0.1 s.",
  });
});

test("only an admin sets, tests, reads or removes a webhook", async () => {
  const { url } = await receiver();
  const { id } = await addWebhook(t.db, SYSTEM, { url }, ORIGIN);
  const curator = await testActor(t.db, "curator");
  for (const act of [
    () => addWebhook(t.db, curator, { url }, ORIGIN),
    () => testWebhook(t.db, curator, id),
    () => listWebhooks(t.db, curator),
    () => removeWebhook(t.db, curator, id),
  ])
    await expect(async () => act()).rejects.toThrow("needs an admin");
  await openAlert(t.db, ALERT);
  await removeWebhook(t.db, SYSTEM, id);
  expect(await listWebhooks(t.db, SYSTEM)).toEqual({ webhooks: [], deliveries: [] });
});

test.each(["169.254.1.2", "0xa9fe0102", "2851995906", "[fe80::1]", "[::ffff:169.254.1.2]"])(
  "the address check refuses %s",
  (host) => {
    expect(() => webhookUrl(`http://${host}/`)).toThrow("link-local");
  },
);

test("the address check refuses other schemes, and a name that resolves to a link-local address", () => {
  expect(() => webhookUrl("file:///etc/hosts")).toThrow("not an http");
  const errorFor = (...addresses) => {
    let refusal: Error;
    const resolve = (_host, _options, done) =>
      done(
        null,
        addresses.map((address) => ({ address, family: 4 })),
      );
    checkedLookup(resolve)("chat.example.com", { all: true }, (error) => {
      refusal = error;
    });
    return refusal;
  };
  expect(errorFor("192.0.2.1")).toBeNull();
  expect(errorFor("192.0.2.1", "169.254.1.2").message).toMatch(/link-local/);
});
