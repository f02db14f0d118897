import { actWithKey, expect, test } from "../support/browser";

test.beforeEach(({ page }) => actWithKey(page));

test("Compare is one Tab from the tick, and Apply four from the slider", async ({ page, demo }) => {
  await page.goto(demo.url, { waitUntil: "networkidle" });
  for (const at of [0, 1]) await page.getByRole("checkbox").nth(at).press("Space");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Compare", exact: true })).toBeFocused();

  await page.goto(`${demo.url}/deployments/default`, { waitUntil: "networkidle" });
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("button", { name: "Apply" })).toBeEnabled();
  for (let tabs = 0; tabs < 4; tabs++) await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Apply" })).toBeFocused();
});

test("on a phone skills come first, keep their names when scrolled, and nothing covers the slider", async ({
  page,
  demo,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(demo.url, { waitUntil: "networkidle" });
  const name = (at: number) => page.locator("tr[data-skill] a").nth(at);
  await expect(name(0)).toBeInViewport({ ratio: 1 });
  const table = page.getByRole("region", { name: "Leaderboard" });
  await table.evaluate((element) => {
    element.scrollIntoView();
    element.scrollTo(600, 200);
  });
  await expect(name(6)).toBeInViewport({ ratio: 1 });
  await expect(table.getByRole("columnheader", { name: "Skill", exact: true })).toBeInViewport();
  await page.getByRole("button", { name: "Filters" }).click();
  await expect(page.getByLabel("Source")).toBeVisible();

  await page.goto(`${demo.url}/deployments/default?minQuality=0.9`, { waitUntil: "networkidle" });
  const [slider, bar] = [
    await page.getByRole("slider").boundingBox(),
    await page.locator("[data-stuck]").boundingBox(),
  ];
  expect(bar.y).toBeGreaterThan(slider.y + slider.height);
});

test("on a phone the current tab is in view, however far along it lies", async ({ page, server }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  for (const path of ["/deployments/default/history", "/curate/audit"]) {
    await page.goto(server.url + path);
    await expect(page.locator("main nav [aria-current=page]").last()).toBeInViewport({ ratio: 0.95 });
  }
});
