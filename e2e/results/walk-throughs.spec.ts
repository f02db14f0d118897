import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { KNOWN_RUNS } from "./known-runs";

const row = (page, id) => page.locator(`tr[data-skill="${id}"]`);

test("a visitor picks a skill", async ({ page, demo }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(demo.url);
  await expect(page.getByText("Sample data.")).toBeVisible();
  await expect(row(page, "sample-docs/contract-summary")).toContainText("provisional");
  await expect(row(page, "sample-community/disk-cleaner")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("searchbox").fill("pdf tables");
  await expect(row(page, "sample-web/code-review")).toHaveCount(0);
  await page.getByRole("link", { name: "Top by results" }).click();
  await expect(page).toHaveURL(/sort=results/);
  await page.getByLabel("Model", { exact: true }).selectOption("sample-large");
  await expect(page).toHaveURL(/model=sample-large/);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("pdf tables");
  const { skills } = (await demo.api(`/skills${new URL(page.url()).search}`)).body;
  await expect(page.locator("[data-figure=score]")).toHaveText(
    skills.flatMap((skill) => skill.executionScore?.toString() ?? []),
  );

  await page.waitForLoadState("networkidle");
  await page.getByLabel("Compare sample-docs/pdf-tables").check();
  await page.getByLabel("Compare sample-community/pdf-table-grabber").check();
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(page.getByText("Too close to call")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "sample-docs/pdf-tables" }).click();
  await expect(page.getByText(/^\d+ agent ratings, avg \d\.\d\/5$/)).toBeVisible();
  await expect(page.getByText(/npx skills add/)).toBeVisible();
  await expect(page.getByText("Agents' reasons are shown to the skill's author")).toBeVisible();
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  expect([...origins]).toEqual([demo.url]);
});

test("an author asks why", async ({ page, server }) => {
  const run = (daysAgo, success, fields) => ({
    skill: "acme/<i>pdf",
    success,
    at: new Date(Date.now() - daysAgo * 86_400_000),
    totalTokens: 50,
    ...fields,
  });
  const markup = "<img src=x onerror=alert(1)>";
  await server.api("/executions", {
    json: [
      ...Array(10).fill(run(20, true, { rating: 5, version: "v1" })),
      ...Array(10).fill(run(1, false, { rating: 3, version: "v2", reason: markup })),
      ...Array(4).fill(run(20, true, { skill: "=cmd/other", totalTokens: 200 })),
      ...Array(40).fill(run(1, true, { skill: "=cmd/other", totalTokens: 100 })),
    ],
  });
  await server.api("/aggregations", { method: "POST" });
  await actWithKey(
    page,
    (await server.api("/keys", { json: { name: "author", role: "author", owner: "acme" } })).body.key,
  );
  await page.goto(server.url);
  await page.getByRole("link", { name: "acme/<i>pdf" }).click();
  await expect(page.getByText("25.00 + 22.50 + 10.00 = 57.50, which rounds to 58")).toBeVisible();
  await expect(page.getByText("20 agent ratings, avg 4.0/5")).toBeVisible();
  const moved = page.locator("section", { hasText: "Down 37 since last week" }).getByRole("listitem");
  await expect(moved).toHaveText([
    "Success rate−25.00",
    "Ratings−7.50",
    "Its own tokens0.00",
    "Global P90 drift−5.00",
    "Rounding+0.50",
  ]);
  await expect(page.getByText(markup).first()).toBeVisible();
  const history = page.getByRole("figure", { name: /^Score/ });
  await expect(history.getByText("v2")).toBeVisible();
  await history.getByText("Show as a table").click();
  await expect(history.getByRole("row").nth(1)).toContainText("58");
  await expectAccessible(page);
  expect((await server.api("/skills.csv")).body).toContain("\r\n'=cmd/other,");
});

for (const { name, isPresent, open } of KNOWN_RUNS)
  test(`old ${name} logs, uploaded, lead to the expected leaderboards`, async ({ page, server }) => {
    test.skip(!isPresent, "The public data is absent.");
    const { file, count, leaderboards } = open();
    const written = (count) => count.toLocaleString("en-US");
    await page.goto(server.url);
    await expect(page.getByText("skillgauge ingest runs.jsonl")).toBeVisible();
    await actWithKey(page);
    await page.goto(`${server.url}/upload`, { waitUntil: "networkidle" });
    await page.getByLabel("Log file").setInputFiles(file);
    await page.getByRole("button", { name: "Upload runs" }).click();
    await expect(page.getByText(`${written(count)} accepted`)).toBeVisible();
    await expectAccessible(page);
    for (const [asOf, { globalP90, skills }] of Object.entries(leaderboards)) {
      await page.goto(`${server.url}/?sort=results&minRuns=1&asOf=${asOf}`);
      await expect(page.getByText(written(globalP90), { exact: true })).toBeVisible();
      expect(await page.locator("tr[data-skill]").evaluateAll((rows) => rows.map((row) => row.dataset.skill))).toEqual(
        skills.map((skill) => skill.id),
      );
      await expect(page.locator("[data-figure=score]")).toHaveText(
        skills.map((skill) => written(skill.executionScore)),
      );
      await expect(page.locator("[data-figure=runs]")).toHaveText(
        skills.map((skill) => written(skill.executionSampleSize)),
      );
      await expect(page.locator("[data-figure=ratings]")).toHaveText(
        skills.map((skill) => (skill.ratingCount ? `(${written(skill.ratingCount)})` : "")),
      );
    }
    await page.goto(`${server.url}/?asOf=2030-01-01`);
    await expect(page.getByRole("link", { name: /the latest day that has data/ })).toBeVisible();
  });
