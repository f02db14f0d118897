import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";

const card = (page, name: string) => page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });

test("the sample curator lands on a page with every part filled, and an author sees only their own", async ({
  page,
  demo,
}) => {
  await page.goto(`${demo.url}/sign-in`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "As the sample curator" }).click();
  await expect(page).toHaveURL(/\/today$/);
  for (const name of ["Alerts", "Mend first", "Waiting", "Overlapping", "Unused"])
    await expect(card(page, name).getByRole("listitem").first()).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveCount(6);
  await expectAccessible(page);
  await page.goto(`${demo.url}/today?section=alerts`);
  for (const tag of ["Regression", "Ratings", "Tokens", "Use", "Blocked", "Gap", "Silence"])
    await expect(card(page, "Alerts").locator("p > span", { hasText: tag }).first()).toBeVisible();
  for (const name of ["Dismissed", "Closed alerts"]) {
    await page.getByRole("link", { name }).click();
    await expect(card(page, name).getByRole("listitem").first()).toBeVisible();
  }

  await page.context().clearCookies();
  await page.goto(`${demo.url}/today?section=mend`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "As the sample author" }).click();
  await expect(card(page, "Mend first")).toContainText("sample-docs/pdf-tables");
  await expect(card(page, "Mend first")).not.toContainText("sample-web/");
});

test("from first steps to an alert that reaches a webhook, is dismissed and is brought back", async ({
  page,
  server,
}) => {
  const heard: string[] = [];
  const receiver = createServer(async (request, response) => {
    heard.push(JSON.parse(await text(request)).type);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(receiver.unref(), "listening");
  await actWithKey(page);
  await page.goto(`${server.url}/today`, { waitUntil: "networkidle" });
  await card(page, "First steps").getByRole("link", { name: "Add a webhook" }).click();
  await page.getByLabel("Address").fill(`http://127.0.0.1:${receiver.address().port}/`);
  await page.getByRole("button", { name: "Add webhook" }).click();
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByText("Delivered. It answered 200.")).toBeVisible();
  await expectAccessible(page);

  const runs = Array.from({ length: 480 }, (_, n) => ({
    skill: "acme/pdf",
    at: new Date(Date.now() - (480 - n) * 72 * 60_000).toISOString(),
    success: n < 400 ? n % 10 > 0 : n % 5 === 0,
    reason: n < 400 ? null : "<b>bold</b> claim",
  }));
  await server.api("/executions", { json: runs });
  await server.api("/aggregations", { method: "POST" });
  await expect.poll(() => heard, { timeout: 30_000 }).toEqual(["test", "alert.opened"]);
  await page.goto(`${server.url}/today`, { waitUntil: "networkidle" });
  await expect(card(page, "Mend first")).toContainText("64 gave the reason “<b>bold</b> claim”");
  const alerts = card(page, "Alerts");
  await expect(alerts).toContainText("Success of acme/pdf fell from");
  await alerts.getByText("Dismiss", { exact: true }).click();
  await alerts.getByLabel("Reason").fill("A known outage");
  await alerts.getByRole("button", { name: "Dismiss this line" }).click();
  await expect(alerts).toHaveCount(0);
  await page.getByRole("link", { name: "Dismissed" }).click();
  await expect(card(page, "Dismissed")).toContainText("A known outage");
  await page.getByRole("button", { name: "Bring back" }).click();
  await expect(card(page, "Dismissed").getByRole("listitem")).toHaveCount(0);
  await page.goBack();
  await expect(alerts).toContainText("Success of acme/pdf fell from");
  receiver.close();
});
