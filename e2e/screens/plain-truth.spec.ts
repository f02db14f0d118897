import { actWithKey, expect, test } from "../support/browser";

test("a skill's page calls an unrated run unrated, and offers no receipt for a filtered score", async ({
  page,
  server,
}) => {
  const run = { skill: "acme/pdf", success: true, model: "small" };
  await server.api("/executions", { json: [...Array(299).fill(run), { ...run, success: false, reason: "Timed out" }] });
  await server.api("/aggregations", { method: "POST" });
  await actWithKey(page);
  await page.goto(`${server.url}/skills/acme/pdf?model=small`);
  await expect(page.getByText("99.7%").first()).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "Timed out" })).toHaveText(/^unrated/);
  await expect(page.getByRole("link", { name: "Download receipt" })).toHaveCount(0);
  await page.getByRole("link", { name: "See them without the filter" }).click();
  await expect(page.getByRole("link", { name: "Download receipt" })).toBeVisible();

  await actWithKey(page, (await server.api("/keys", { json: { name: "curator", role: "curator" } })).body.key);
  await page.goto(`${server.url}/curate`);
  const flagged = page.getByRole("region", { name: "The score rests on one key" });
  await expect(flagged).toContainText("not yours to change");
  await expect(flagged.getByRole("link")).toHaveText(["acme/pdf"]);
});

test("a dead reset link and a pointless invitation are refused at the start", async ({ page, server }) => {
  const email = "author@example.com";
  const invite = () => server.api("/invitations", { json: { email } });
  const [first, second] = [(await invite()).body.url, (await invite()).body.url];
  await page.goto(first, { waitUntil: "networkidle" });
  await page.getByLabel("Name").fill("Author");
  await page.getByLabel("Password").fill("a-test-password");
  await page.getByRole("button", { name: "Join" }).click();
  await expect(page.getByRole("heading", { name: "Today" })).toBeVisible();
  expect((await invite()).status).toBe(409);
  await page.goto(second);
  await expect(page.getByText("has an account already")).toBeVisible();

  const reset = async () => (await server.api("/password-resets", { json: { email } })).body.url;
  const [older, newer] = [await reset(), await reset()];
  await page.goto(older);
  await expect(page.getByText("This link has been used or replaced")).toBeVisible();
  await page.goto(newer);
  await expect(page.getByLabel("New password")).toBeVisible();
  expect(await server.api("/retrieve")).toMatchObject({
    status: 405,
    body: { detail: "This route takes POST, not GET." },
  });
});
