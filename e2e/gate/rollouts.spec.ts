import path from "node:path";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

const LOADED = { waitUntil: "networkidle" } as const;

test("the sample has a rollout running and one rolled back, and their author reads both", async ({ page, demo }) => {
  await page.goto(`${demo.url}/sign-in?next=/skills/sample-docs/spreadsheet-cleanup`, LOADED);
  await page.getByRole("button", { name: "As the sample author" }).click();
  await page.getByRole("link", { name: "See the rollout" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Rolled back");
  await expect(page.getByRole("alert").first()).toContainText("Worse: its success is lower");
  await expect(page.getByRole("button", { name: "Decide" })).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Diff, ratings and trials" }).click();
  await expect(page.getByText("A rollout assigned these versions at random")).toBeVisible();
  await expect(page.getByText("Guess each column's type")).toBeVisible();
  await expectAccessible(page);
  await page.waitForLoadState("networkidle");
  await page.getByLabel("The other").selectOption("1.0");
  await expect(page.getByText("The versions were not assigned at random")).toBeVisible();
  await page.goto(`${demo.url}/skills/sample-docs/release-notes`);
  await expect(page.getByText("is being tried on 50% of the work in research")).toBeVisible();
});

test("a curator turns rollouts on, rolls a version back, and is told when another has decided first", async ({
  page,
  server,
}) => {
  async function publish(extra: string) {
    const folder = path.join(scratchFolder(), "invoice-summary");
    writeFiles(folder, goodSkill({ extra }));
    expect((await server.cli(["import", folder, "--owner", "acme"])).code).toBe(0);
  }
  async function decide(label: string, reason: string) {
    await page.getByLabel("Decision").selectOption({ label });
    await page.getByLabel("Reason").fill(reason);
    await page.getByRole("button", { name: "Decide" }).click();
  }
  await server.api("/deployments/team", { method: "PUT", json: { minQuality: 0.5, feed: "admitted" } });
  await publish("One.");
  await actWithKey(page);
  await page.goto(`${server.url}/deployments/team`, LOADED);
  await page.getByLabel("Share for a new version").fill("0,25");
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await expect.poll(async () => (await server.api("/deployments/team")).body.rolloutShare).toBe(0.25);
  await publish("Two.");
  await page.goto(`${server.url}/deployments/team/rollouts`, LOADED);
  await page.getByRole("link", { name: "acme/invoice-summary" }).click();
  await decide("Roll it back", "<b>Too risky</b>");
  await expect(page.getByText("“<b>Too risky</b>”")).toBeVisible();
  await server.api("/deployments/team/rollouts/1/decision", { json: { action: "promote", reason: "Fine" } });
  await decide("Let it try again", "Once more");
  await expect(page.getByText("Since you looked, this rollout has been promoted.")).toBeVisible();
});
