import { zipSync } from "fflate";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";

const SKILL = "acme/invoice-summary";

function upload(server, extra: string, owner = "acme") {
  const files = Object.entries(goodSkill({ extra })).map(([file, text]) => [
    `invoice-summary/${file}`,
    Buffer.from(text),
  ]);
  return server.api(`/skills?owner=${owner}`, { body: zipSync(Object.fromEntries(files)) });
}

test.beforeEach(async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await actWithKey(page);
});

test("a curator blocks the newest version, reads the one served instead, and stops the skill", async ({
  page,
  server,
}) => {
  for (const extra of ["The first text.", "The second text."]) await upload(server, extra);
  await page.goto(`${server.url}/skills/${SKILL}?tab=quality`, { waitUntil: "networkidle" });
  await page.getByLabel("For every deployment").selectOption("block");
  await page.getByLabel("Reason (needed to block)").fill("Misleads");
  await page.getByRole("button", { name: "Save decision" }).click();
  await expect(page.getByText(`An older version of ${SKILL} is now served`)).toBeVisible();

  await page.goto(`${server.url}/deployments/default/feed`);
  await page.getByLabel("Versions awaiting approval").getByRole("link").click();
  await expect(page.getByText("The first text.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Reason to stop it").fill("The whole line misleads");
  await page.getByRole("button", { name: "Stop the whole skill" }).click();
  await expect(page.getByText("An older version is served")).toHaveCount(0);
  expect((await server.api("/retrieve", { json: { task: "invoice totals by month" } })).body.outcome).toBe(
    "low_quality_filtered",
  );
  await page.goto(`${server.url}/deployments/default`);
  await expect(page.getByRole("list", { name: "Exceptions" })).toContainText("every version");
});

test("the preview shows what enters the feed unapproved, and a name that changes hands", async ({ page, server }) => {
  for (const owner of ["acme", "rival"]) await upload(server, `By ${owner}.`, owner);
  await page.goto(`${server.url}/deployments/default`, { waitUntil: "networkidle" });
  await page.getByLabel("The feed lists").selectOption("admitted");
  await expect(page.getByText("Feed: 1 in, 1 with no approval.")).toBeVisible();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Revision 2 is live")).toBeVisible();
  await page.getByLabel("Action").selectOption("block");
  await page.getByLabel("Versions", { exact: true }).selectOption("all");
  await page.getByLabel("Of the skill").fill(SKILL);
  await page.getByLabel("Because").fill("Abandoned");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByLabel("Changes to the feed")).toContainText(/Another publisher.*acme.*rival/);
  await expectAccessible(page);
});

test("a merge into a retired skill warns first; a deployment is renamed and deleted", async ({ page, server }) => {
  for (const owner of ["acme", "old"]) await upload(server, `By ${owner}.`, owner);
  await server.api("/retirements", { json: { skill: "old/invoice-summary" } });
  await page.goto(`${server.url}/curate/names?skill=${SKILL}`, { waitUntil: "networkidle" });
  await page.getByLabel("Into", { exact: true }).fill("old/invoice-summary");
  await page.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(page.getByText("old/invoice-summary is retired")).toBeVisible();
  expect((await server.api("/skills")).body.total).toBe(1);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Go ahead anyway" }).click();
  await expect(page.getByText("Merged into old/invoice-summary")).toBeVisible();

  await server.api("/deployments/prod", { method: "PUT", json: { minQuality: 0.7 } });
  await page.goto(`${server.url}/deployments/prod`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "Rename or delete" }).click();
  await page.getByLabel("New name").fill("live");
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(page.getByText("It also answers to prod.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete this deployment" }).click();
  await expect(page).toHaveURL(/deployments$/);
  expect((await server.api("/deployments/prod")).status).toBe(404);
});
