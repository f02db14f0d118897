import { actWithKey, expect, expectAccessible, test } from "../support/browser";

test.beforeEach(({ page }) => actWithKey(page));

test("an instance with uses and no outcomes opens on them", async ({ page, server }) => {
  const use = (skill: string, rest = {}) => ({ skill, success: null, ...rest });
  const uses = [use("a/rare"), use("z/busy", { machine: "m-1", invokedBy: "user" }), use("z/busy", { machine: "m-2" })];
  await server.api("/executions", { json: uses });
  await server.api("/aggregations", { json: {} });
  expect((await server.cli(["top"])).stdout).toMatch(/1 +z\/busy .* 2 +2 +\d{4}-\d\d-\d\d\n.*a\/rare/);

  await page.goto(server.url);
  await expect(page.getByRole("columnheader", { name: "Uses" })).toHaveAttribute("aria-sort", "descending");
  await expect(page.locator("[data-figure=uses]")).toHaveText(["2", "1"]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "busy" }).click();
  await expect(page.getByText(/2 machines, last on/)).toBeVisible();
  await expect(page.getByRole("figure", { name: /Uses a day/ })).toContainText("Asked for by the user: 1");
  await expectAccessible(page);
});

test("a curator retires one of two competing skills", async ({ page, server }) => {
  const skills = [
    { name: "tables", description: "Extract <b>tables</b> from PDF files into CSV." },
    { name: "grabber", description: "Extracts a table from a scanned PDF file." },
  ];
  await server.api("/skills?owner=acme", { json: { skills } });
  await server.api("/aggregations", { json: {} });
  expect((await server.api("/overlaps")).body.pairs).toMatchObject([
    { skills: ["acme/grabber", "acme/tables"], kind: "trigger" },
  ]);
  await page.goto(`${server.url}/curate/overlaps`, { waitUntil: "networkidle" });
  await expect(page.getByText(skills[0].description)).toBeVisible();
  await expectAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await page.locator('[data-skill="acme/grabber"]').getByRole("button", { name: "Retire" }).click();
  await expect(page.getByText("None found")).toBeVisible();
});

test("the sample has overlaps of both kinds", async ({ demo }) => {
  expect((await demo.api("/overlaps")).body.pairs.map(({ kind }) => kind).sort()).toEqual(["copy", "trigger"]);
});
