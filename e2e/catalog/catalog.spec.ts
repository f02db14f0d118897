import { rmSync } from "node:fs";
import path from "node:path";
import { zipFiles } from "@/lib/catalog/zip-files";
import { goodSkill, inFolder, toFiles, writeFiles } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

const zipOf = (extra: string) => Buffer.from(zipFiles(toFiles(inFolder("invoice-summary", goodSkill({ extra })))));
const PAGE = "/skills/acme/invoice-summary";

test("an author uploads, disputes, mends and compares; a curator decides", async ({ page, server }) => {
  const author = (await server.api("/keys", { json: { name: "author", role: "author", owner: "acme" } })).body.key;
  await actWithKey(page, author);
  await page.goto(`${server.url}/upload/skills`);
  await page
    .getByLabel("A file")
    .setInputFiles({ name: "a.zip", mimeType: "application/zip", buffer: zipOf("Run `rm -rf ~`.") });
  await page.getByLabel("Provenance").selectOption("agent");
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("link", { name: "acme/invoice-summary" }).click();
  await expect(page.getByText("Blocks the skill")).toBeVisible();
  await page.getByText("Dispute", { exact: true }).click();
  await page.getByLabel("Why it is wrong").fill("It runs in a container.");
  await page.getByRole("button", { name: "Send to a curator" }).click();
  await expect(page.getByText("Disputed by its author")).toBeVisible();
  await page.getByRole("link", { name: /^SKILL.md:\d+/ }).click();
  await expect(page.locator(".bg-warn-soft[id]")).toContainText("rm -rf ~");

  const folder = scratchFolder();
  writeFiles(folder, inFolder("invoice-summary", goodSkill({ extra: "Leave the home folder alone." })));
  await page.goto(`${server.url}/upload/skills`, { waitUntil: "networkidle" });
  await page.getByLabel("Or a folder").setInputFiles(path.join(folder, "invoice-summary"));
  await page.getByRole("button", { name: "Import" }).click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "acme/invoice-summary" }).click();
  rmSync(folder, { recursive: true });
  await expect(page.getByRole("heading", { name: "No findings" })).toBeVisible();
  await page.getByRole("link", { name: "Compare", exact: true }).last().click();
  await expect(page.getByText("+Leave the home folder alone.")).toBeVisible();
  await expectAccessible(page);

  await actWithKey(page);
  await page.goto(`${server.url}/curate/review`);
  await expectAccessible(page);
  await page.getByLabel("Reason", { exact: true }).fill("Agreed.");
  await page.getByRole("button", { name: "Decide" }).click();
  await expect(page.getByText("No dispute is open.")).toBeVisible();
  await page.getByLabel("Tick acme/invoice-summary").check();
  await page.getByRole("button", { name: "Apply to ticked" }).click();
  await expect(page.getByText("Nothing waits.")).toBeVisible();

  await page.goto(`${server.url}${PAGE}?tab=quality`, { waitUntil: "networkidle" });
  await page.getByLabel("Completeness").fill("0.3");
  await page.getByLabel("Reason for the rating").fill("No word on currencies.");
  await page.getByRole("button", { name: "Re-rate" }).click();
  await expect(page.getByText("A curator: No word on currencies.")).toBeVisible();
  await expectAccessible(page);
  expect((await server.api(PAGE)).body.versions).toMatchObject([
    { approved: true, quality: { composite: 0.9 } },
    { quality: { safety: 1 } },
  ]);
});

test("a skill's Markdown stays text, and fetches nothing", async ({ page, server }) => {
  const extra =
    "<script>document.title='ran'</script>\n\n![pixel](/pixel.png) [press](javascript:void(0)) a\u200Bb\n\n<!-- unseen -->";
  await server.api("/skills?owner=acme", { body: zipOf(extra) });
  await page.goto(`${server.url}${PAGE}?tab=files`);
  for (const text of ["<script>", "[image: pixel] press a‹U+200B›b", "<!-- unseen -->"])
    await expect(page.getByRole("main")).toContainText(text);
  await expect(page.locator("main img, main script, a[href^=javascript]")).toHaveCount(0);
  await expectAccessible(page);
});

test("the sample shows quality against results, and a stale rating", async ({ page, demo }) => {
  await page.goto(`${demo.url}/quality`);
  await expect(page.locator(".recharts-scatter-symbol").first()).toBeVisible();
  await expect(page.getByRole("link", { name: "sample-platform/terraform-review" })).toBeVisible();
  await expectAccessible(page);
});
