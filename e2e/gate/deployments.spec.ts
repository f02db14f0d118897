import { zipSync } from "fflate";
import { CATALOG, TASKS } from "@/lib/gate/testing/sample-catalog";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";

test.beforeEach(async ({ page, server }) => {
  await server.api("/skills?owner=acme", { json: CATALOG });
  await actWithKey(page);
});

test("a curator tunes a deployment, excepts a skill, applies and reverts", async ({ page, server }) => {
  const outcome = async (task: string) => (await server.api("/retrieve", { json: { task } })).body.outcome;
  await page.goto(`${server.url}/deployments/default`);
  await expect(page.getByText("This deployment has had no queries")).toBeVisible();
  await expect(page.getByRole("button", { name: /Loses no query/ })).toHaveCount(0);
  for (const task of Object.values(TASKS)) await outcome(task);
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByRole("button", { name: "Loses no query 0.7" })).toBeVisible();

  // With the server out of reach, the counts must still follow the thumb.
  await page.route("**/*", (route) => route.abort());
  await page.getByRole("slider").fill("0.95");
  await expect(page.getByText("▼ 2 would leave")).toBeVisible();
  await expect(page.getByText("▼ 2 would be lost")).toBeVisible();
  await page.unroute("**/*");

  await page.getByRole("button", { name: "Regulated 0.8" }).click();
  await expect(page.getByLabel("Queries that would be lost")).toHaveText(`QueryCalls${TASKS.fair}1`);
  await expect(page.getByLabel("Skills that would leave")).toContainText("Its safety, 0.7, is under the floor of 0.9");
  // A skill that a floor would remove is drawn as leaving, like one under the threshold.
  await expect(page.getByText("▼ 1 would leave")).toBeVisible();
  await expect(page.getByRole("img", { name: "Skills by composite" }).getByTitle("Would leave: 1")).toHaveCount(1);
  await expect(page).toHaveURL(/minQuality=0.8/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Except acme/price-scraper" }).click();
  await page.getByLabel("Reason for the exception").fill("Needed <b>this</b> week");
  await page.getByRole("button", { name: "Admit this version" }).click();
  await expect(page.getByText("▲ 1 would enter")).toBeVisible();
  expect(await outcome(TASKS.fair)).toBe("ok");
  await page.getByLabel("Reason for the change").fill("Audit season");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Revision 2 is live")).toBeVisible();
  expect([await outcome(TASKS.fair), await outcome(TASKS.poor)]).toEqual(["low_quality_filtered", "ok"]);

  await page.getByRole("link", { name: "History and revert" }).click();
  await expect(page.getByText("admit acme/price-scraper: Needed <b>this</b> week")).toBeVisible();
  await page.getByRole("link", { name: "Revert to 1" }).click();
  await expect(page.getByLabel("Skills that would enter")).toContainText("acme/log-search");
  expect(await outcome(TASKS.fair)).toBe("low_quality_filtered");
  await page.getByRole("button", { name: "Apply" }).click();
  await page.getByRole("link", { name: "History and revert" }).click();
  await expect(page.getByText("Revision 3: Back to revision 1")).toBeVisible();
  expect(await outcome(TASKS.fair)).toBe("ok");

  await page.goto(`${server.url}/deployments/default?minQuality=0.4`, { waitUntil: "networkidle" });
  await server.api("/deployments/default", { method: "PUT", json: { minQuality: 0.65 } });
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Someone else changed this policy")).toBeVisible();
  expect((await server.api("/deployments/default")).body.minQuality).toBe(0.65);
});

test("the gap monitor, a battery and the playground", async ({ page, server }) => {
  for (const task of Object.values(TASKS)) await server.api("/retrieve", { json: { task } });
  await page.goto(`${server.url}/deployments/default/gaps`, { waitUntil: "networkidle" });
  await expect(page.getByText("The gate holds back the best match of 40% of queries.")).toBeVisible();
  await expect(page.getByLabel("Skills to write")).toContainText(TASKS.none);
  await expect(page.getByLabel("Skills to mend")).toContainText("acme/disk-cleaner mend safety");
  await expectAccessible(page);
  await page.getByLabel("Paste queries").fill(`id,query\n1,${TASKS.good}\n2,book a flight`);
  await page.getByLabel("Save for previews").fill("core");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByLabel("The battery's results")).toContainText("book a flight");
  await page.getByRole("link", { name: "Preview with it" }).click();
  await expect(page.getByRole("button", { name: "Loses no query 0.9" })).toBeVisible();

  await page.goto(`${server.url}/playground`, { waitUntil: "networkidle" });
  await page.getByLabel("Task").fill(TASKS.unsafe);
  await page.getByRole("button", { name: "Find skills" }).click();
  await expect(page.getByLabel("Relevant, but not given")).toContainText("Hard gate");
  await expectAccessible(page);
  await page.setExtraHTTPHeaders({});
  await page.reload();
  await expect(page.getByText("The agent gets no skill")).toBeVisible();
  expect(await page.content()).not.toContain("disk-cleaner");
});

test("a curator makes a deployment, approves its feed and attaches a scan", async ({ page, server }) => {
  const files = Object.entries(goodSkill()).map(([file, text]) => [`invoice-summary/${file}`, Buffer.from(text)]);
  await server.api("/skills?owner=acme", { body: zipSync(Object.fromEntries(files)) });
  await page.goto(`${server.url}/deployments`, { waitUntil: "networkidle" });
  await page.getByLabel("Name").fill("Team");
  await page.getByRole("button", { name: "Create" }).click();
  await page.getByRole("link", { name: "Install feed" }).click();
  await page.getByRole("checkbox", { name: "acme/invoice-summary" }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Approve those ticked" }).click();
  await page.getByLabel("In the feed").getByRole("link", { name: "acme/invoice-summary" }).click();
  await page.getByRole("link", { name: "Results" }).click();
  await expect(page.getByText("Approved by a curator").first()).toBeVisible();
  const buffer = Buffer.from(JSON.stringify({ runs: [{ tool: { driver: { name: "scanner" } }, results: [] }] }));
  await page.getByLabel("Attach a scan").setInputFiles({ name: "scan.sarif", mimeType: "application/json", buffer });
  await expect(page.getByText("scanner: clean")).toBeVisible();
});
