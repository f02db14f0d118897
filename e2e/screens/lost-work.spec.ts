import { CATALOG, TASKS } from "@/lib/gate/testing/sample-catalog";
import { actWithKey, expect, test } from "../support/browser";

test.beforeEach(async ({ page, server }) => {
  await server.api("/skills?owner=acme", { json: CATALOG });
  await actWithKey(page);
});

test("Back finds the tuner's draft and the playground as they were left", async ({ page, server }) => {
  await page.goto(`${server.url}/deployments/default`, { waitUntil: "networkidle" });
  await page.getByLabel("Minimum quality, as a number").clear();
  await page.getByLabel("Minimum quality, as a number").pressSequentially("0,85");
  await page.getByLabel("Floor: safety").fill("0.5");
  await page.getByLabel("Reason for the change").fill("Audit season");
  await page.getByLabel("Skills that would leave").getByRole("link").click();
  await expect(page).toHaveURL(/log-search/);
  await page.goBack();
  await expect(page.getByText("Minimum quality: 0.6 → 0.85; Floor on safety: none → 0.5")).toBeVisible();
  await expect(page.getByLabel("Reason for the change")).toHaveValue("Audit season");
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(page).not.toHaveURL(/minQuality/);
  await page.reload();
  await expect(page.getByText("Nothing to apply.")).toBeVisible();

  await page.getByRole("link", { name: "Skills", exact: true }).click();
  await page.getByRole("link", { name: "Playground" }).click();
  await page.getByRole("textbox", { name: "Task", exact: true }).fill(TASKS.good);
  await page.getByRole("button", { name: "Find skills" }).click();
  await page.getByLabel("What the agent gets").getByRole("link").click();
  await expect(page).toHaveURL(/pdf-tables/);
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Task", exact: true })).toHaveValue(TASKS.good);
  await expect(page.getByLabel("What the agent gets")).toContainText("pdf-tables");
});

test("a form keeps its text through a network cut, and errs in the page's words", async ({ page, server }) => {
  await page.goto(`${server.url}/skills/acme/pdf-tables?tab=quality`, { waitUntil: "networkidle" });
  const rerate = page.getByRole("button", { name: "Re-rate" });
  await page.getByLabel("Cost awareness").fill("85");
  await page.getByLabel("Reason for the rating").fill("Read it twice");
  await page.route("**/*", (route) => route.abort());
  await rerate.click();
  await expect(page.getByText("The server could not be reached.")).toBeVisible();
  await expect(page.getByLabel("Reason for the rating")).toHaveValue("Read it twice");
  await page.unroute("**/*");
  await rerate.click();
  await expect(page.getByText(/^Cost awareness: must be/)).toBeVisible();
  await page.getByLabel("Cost awareness").fill("0,85");
  await rerate.click();
  await expect(page.getByText("The ratings are saved.")).toBeVisible();
  expect((await server.api("/skills/acme/pdf-tables")).body.quality.cost_awareness).toBe(0.85);
});

test("quick filters add up, and the fields show what is applied", async ({ page, server, context }) => {
  await page.goto(server.url, { waitUntil: "networkidle" });
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/_rsc=/, (route) => held.then(() => route.continue()));
  await page.getByRole("link", { name: "Top by results" }).click();
  await page.getByLabel("Source").selectOption("cli");
  await page.getByRole("searchbox").fill("pdf");
  await page.getByRole("link", { name: /^1 skill$/ }).click();
  release();
  for (const part of [/sort=results/, /source=cli/, /q=pdf/, /blocked=true/]) await expect(page).toHaveURL(part);
  await expect(page.getByRole("searchbox")).toHaveValue("pdf");

  await context.setOffline(true);
  await page.getByRole("searchbox").fill("logs");
  await expect(page.getByText("You are offline.")).toBeVisible();
  await context.setOffline(false);
  await expect(page).toHaveURL(/q=logs/);
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await page.getByRole("searchbox").focus();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("logs");
});
